// Events and choices in words.

import type { Board, Frame, GameEvent, Measure, Offer } from "../engine/protocol";
import { capitalised, counted, grouped, spoken } from "../ui/words";

export const MEASURES: Record<Measure, string> = {
  win_rate: "Chance to win",
  mean_score: "Expected final score",
  mean_turns: "Expected turns left",
};

function told(name: string, board: Board, { event, dice = [], effect, choice = "", points = 0, total = 0 }: GameEvent) {
  const faces = dice.join(" ");
  if (event === "end") return points > 0 ? `${name} gained ${grouped(points)}.` : undefined;
  if (event === "throw")
    return `${name} threw ${faces}.${effect ? { bust: " Bust!", wipe: " Wiped out!" }[effect] : ""}`;
  if (board.kind === "tiles") return `${name} took ${choice.replaceAll("+", " + ")}.`;
  if (board.kind === "card") {
    const isBox = board.boxes.some((line) => line.name === choice);
    return isBox
      ? `${name} scored ${points} in ${spoken(choice).toLowerCase()}.`
      : `${name} ${choice.replace("keep", "kept")}.`;
  }
  if (choice === "keep") return `${name} kept ${faces} for ${grouped(points)}.`;
  return choice === "hold" ? `${name} held at ${grouped(total)}.` : undefined;
}

export function story(frames: Frame[], names: string[]): string[] {
  return frames.flatMap(({ seat, scene }) =>
    scene.events.flatMap((event) => told(names[seat] ?? "", scene.board, event) ?? []),
  );
}

/** The last thing that happened. A gain is told with the throw or the hold that brought it. */
export function latest(frames: Frame[], names: string[]): string | undefined {
  const last = frames.findLast((frame) => story([frame], names).length > 0);
  const isGain = last?.scene.events.some(({ event, points }) => event === "end" && points);
  return (
    last &&
    story(frames, names)
      .slice(isGain ? -2 : -1)
      .join(" ")
  );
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

/** People take the typed names in order. Computers are numbered if there are several. */
export function namesOf(people: boolean[], typed: string[]): string[] {
  const [persons, computers] = [true, false].map((kind) => people.filter((isPerson) => isPerson === kind).length);
  return people.map((isPerson, seat) => {
    const place = people.slice(0, seat).filter((other) => other === isPerson).length;
    if (!isPerson) return computers === 1 ? "Computer" : `Computer ${place + 1}`;
    return typed[place]?.trim() || (persons === 1 ? "You" : `Player ${place + 1}`);
  });
}
