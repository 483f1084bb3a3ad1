import type { Move, Rules, SavedGame, Strategy } from "../data/schemas";
import type { Description, Moment } from "../engine/protocol";
import { playersOf } from "../rules/description";

/** The computer plays perfectly unless working that out would keep a visitor waiting. */
const QUICK_SECONDS = 1;

export function freshSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

export function usualComputer(game: Description): Strategy {
  return { name: (game.seconds_to_solve ?? Infinity) < QUICK_SECONDS ? "optimal" : "best-turn" };
}

export function newGame(rules: Rules, game: Description, isReal: boolean): SavedGame {
  const saved = { rules, people: 1, names: [], moves: [] };
  if (isReal) return saved;
  return { ...saved, seed: freshSeed(), computer: playersOf(game) > 1 ? usualComputer(game) : undefined };
}

export function momentOf({ rules, people, computer, names, seed, moves }: SavedGame): Moment {
  const oldMoves = moves.filter((move) => move.old).length;
  return { seats: { rules, people, computer }, names, seed, moves: moves.map(bare), old_moves: oldMoves };
}

function bare(move: Move): Moment["moves"][number] {
  if ("throw" in move) return { throw: move.throw };
  return "say" in move ? { say: move.say } : { arrange: move.arrange };
}

/** With real dice a slip may be in any move. The seed's throws would only fall the same again. */
export function undone(moves: Move[], isReal: boolean): Move[] {
  const last = isReal ? moves.length - 1 : moves.findLastIndex((move) => !("throw" in move));
  return moves.slice(0, Math.max(last, 0));
}
