// Events and choices in words.

import type { Board, Frame, Offer, View } from "../engine/protocol";
import { capitalised, counted, grouped, listed, spoken } from "../ui/words";

const MOST_SAID = 6;

/** The last thing that happened. A gain is told with what brought it, and a program with all since the last move. */
export function latest(frames: Frame[]): string | undefined {
  const told = frames.filter(({ sentence }) => sentence);
  const last = told.at(-1);
  const isProgram = last?.scene.board.kind === "program";
  const recent = told.filter(({ moves }) => moves === last?.moves);
  const lines = recent.slice(isProgram ? -MOST_SAID : last?.event === "gain" ? -2 : -1);
  return last && lines.map(({ sentence }) => sentence).join(isProgram ? "\n" : " ");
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
    case "answer":
      return capitalised(pieces.join(" "));
    case "roll":
      return capitalised(choice);
  }
}

export function ending({ scores, scene }: Frame, names: string[], winners: number[]): string {
  const [first, ...others] = winners.map((seat) => names[seat] ?? "");
  if (scores.length === 1) {
    return scene.board.kind === "race"
      ? `You reached the goal in ${counted(scene.turn, "turn")}.`
      : `Final score: ${grouped(scores[0] ?? 0)}`;
  }
  if (others.length > 0) return `${listed([first ?? "", ...others])} tie.`;
  return first === "You" ? "You win!" : `${first ?? "Nobody"} wins!`;
}

/** Why the game has ended. */
export function reason({ frames, names }: View): string {
  const frame = frames.at(-1);
  if (!frame) return "";
  const { board, dice } = frame.scene;
  switch (board.kind) {
    case "tiles": {
      const last = board.open.includes(true)
        ? `No open tiles fit ${listed(dice) || "the last throw"}.`
        : "The board is clear!";
      return names.length > 1 ? `${last} The lowest score wins.` : last;
    }
    case "race": {
      const [best, next] = frame.scores.toSorted((a, b) => b - a);
      if (best === next) return "A tie goes to whoever got there first.";
      return `${grouped(best ?? 0)} ${next === undefined ? "" : `against ${grouped(next)} `}in a game to ${grouped(board.goal)}.`;
    }
    case "card":
      return "Every box is filled.";
    case "program":
      return "";
  }
}

export function hasScores(board: Board | undefined): boolean {
  return board?.kind !== "program" || board.has_scores;
}

/** A line for a list of games. */
export function summary({ frames, names, winners }: View): { line: string; is_over: boolean } {
  const { scores = [], scene } = frames.at(-1) ?? {};
  const players = names.map((name, seat) => (hasScores(scene?.board) ? `${name} ${grouped(scores[seat] ?? 0)}` : name));
  return { line: players.join(" · "), is_over: winners !== null };
}
