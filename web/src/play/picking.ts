// From the dice or tiles that have been tapped to the move that they make. A tile's place is one less than its number.

import type { Offer, Scene, View } from "../engine/protocol";

function sorted(pieces: (string | undefined)[]): string {
  return pieces.toSorted().join(" ");
}

/** Those that take all the picked tiles, and perhaps more. */
export function takesWith(offers: Offer[], picked: number[]): Offer[] {
  const hasAll = ({ pieces }: Offer) => picked.every((place) => pieces.includes(String(place + 1)));
  return offers.filter((offer) => offer.verb === "take" && hasAll(offer));
}

/** The move that takes just these tiles, unless another tile could still join them. */
export function tilesTaken(offers: Offer[], picked: number[]): Offer | undefined {
  const [only, ...others] = takesWith(offers, picked);
  return others.length === 0 && only?.pieces.length === picked.length ? only : undefined;
}

export function offerOf({ dice }: Scene, offers: Offer[], picked: number[]): Offer | undefined {
  const kept = sorted(picked.map((place) => dice[place]));
  return offers.find(({ verb, pieces }) => verb === "keep" && sorted(pieces) === kept);
}

/** On a scorecard, the dice that were kept are still picked after the next throw. */
export function keptPlaces({ frames }: View): number[] {
  const thrown = frames.findLastIndex(({ event }) => event === "throw");
  const [before, now] = [frames[thrown - 1]?.scene, frames.at(-1)?.scene];
  if (before?.board.kind !== "card" || !now?.offers.some(({ verb }) => verb === "keep")) return [];
  const places: number[] = [];
  for (const face of before.dice) {
    places.push(now.dice.findIndex((other, place) => other === face && !places.includes(place)));
  }
  return places;
}
