// Events and choices in words.

import type { Frame, Measure, Offer } from "../engine/protocol";
import { capitalised, counted, grouped, spoken } from "../ui/words";

export const MEASURES: Record<Measure, string> = {
  win_rate: "Chance to win",
  target_rate: "Chance of the target",
  mean_score: "Expected final score",
  mean_turns: "Expected turns left",
};

export function story(frames: Frame[]): string[] {
  return frames.flatMap(({ sentence }) => sentence ?? []);
}

/** The last thing that happened. A gain is told with the throw or the hold that brought it. */
export function latest(frames: Frame[]): string | undefined {
  const last = frames.findLast(({ sentence }) => sentence);
  const lines = story(frames).slice(last?.event === "gain" ? -2 : -1);
  return last && lines.join(" ");
}

export function offerName({ verb, choice, pieces, points }: Offer): string {
  const worth = points === null ? "" : grouped(points);
  switch (verb) {
    case "hold":
      return `Hold ${worth}`;
    case "keep":
      return pieces.length === 0 ? "Throw them all again" : `Keep ${pieces.join(" ")}${worth && ` for ${worth}`}`;
    case "take":
      return `Take ${pieces.join(" + ")}`;
    case "throw":
      return `Throw ${choice}`;
    case "fill":
      return `${spoken(choice)} for ${worth}`;
    case "roll":
      return capitalised(choice);
  }
}

export function ending({ scores, scene }: Frame, names: string[], winners: number[]): string {
  const [first, ...others] = winners.map((seat) => names[seat]);
  if (scores.length === 1) {
    return scene.board.kind === "race"
      ? `You reached the goal in ${counted(scene.turn, "turn")}.`
      : `Final score: ${grouped(scores[0] ?? 0)}`;
  }
  if (others.length > 0) return `${others.join(", ")} and ${first} tie.`;
  return first === "You" ? "You win!" : `${first ?? "Nobody"} wins!`;
}
