import { add } from "../data/items";
import type { Arrangement, Move, Rules, SavedGame, Strategy } from "../data/schemas";
import { type Engine, engines } from "../engine/client";
import type { Description, Moment, Scene, View } from "../engine/protocol";
import { gameAddress } from "../route";

/** The computer plays perfectly unless working that out would keep a visitor waiting. */
const QUICK_SECONDS = 1;
export const JOKERS = "jokers";

export function freshSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/** The size of a program is not known until it has been solved. */
export function usualComputer(game: Description): Strategy {
  if (game.is_program) return { name: "lookahead-100" };
  return { name: (game.seconds_to_solve ?? Infinity) < QUICK_SECONDS ? "optimal" : "best-turn" };
}

export function newGame(rules: Rules, game: Description, isReal: boolean): SavedGame {
  const saved = { rules, people: 1, names: [], moves: [] };
  if (isReal) return saved;
  return { ...saved, seed: freshSeed(), computer: game.players > 1 ? usualComputer(game) : undefined };
}

/** Stores a game beside all the others, and returns its address. */
export function begin(of: string, sitting: SavedGame, from?: string): string {
  return gameAddress(add({ kind: "game", of, from, sitting }).id);
}

export function partOf({ seed }: SavedGame): "play" | "table" {
  return seed === undefined ? "table" : "play";
}

/** A computer or a program may take long. */
export function engineOf({ computer, rules }: SavedGame): Engine {
  return computer || rules.is_program ? engines.moves : engines.quick;
}

export function momentOf({ rules, people, computer, names, seed, moves }: SavedGame): Moment {
  const oldMoves = moves.filter((move) => "old" in move).length;
  return { seats: { rules, people, computer }, names, seed, moves: moves.map(bare), old_moves: oldMoves };
}

function bare(move: Move): Moment["moves"][number] {
  if ("throw" in move) return { throw: move.throw };
  if ("say" in move) return move.then ? { say_then: [move.say, move.then] } : { say: move.say };
  if ("correct" in move) return { correct: [move.board, move.correct] };
  if ("rewrite" in move) return { rewrite: [move.rewrite, move.gain] };
  return "end_turn" in move ? move : { arrange: move.arrange };
}

/** With real dice a slip may be in any move. The seed's throws would only fall the same again. */
export function undone(moves: Move[], isReal: boolean): Move[] {
  const last = isReal ? moves.length - 1 : moves.findLastIndex((move) => !("throw" in move));
  return moves.slice(0, Math.max(last, 0));
}

/** What is written down on a player's own board. */
export function written({ board }: Scene): Arrangement {
  if (board.kind === "tiles") return { open: board.open.flatMap((isOpen, place) => (isOpen ? [place + 1] : [])) };
  if (board.kind !== "card") return {};
  const filled = board.boxes.flatMap(({ name, points }): [string, number][] =>
    points === null ? [] : [[name, points]],
  );
  return { filled, joker_points: board.sums.find(({ name }) => name === JOKERS)?.points ?? 0 };
}

/** The move that takes a game of `players` to where another stands. Anyone new begins from the start. */
export function carriedOn(view: View, fresh: View): Move {
  const frame = view.frames.at(-1);
  const seats = fresh.names.length;
  const mover = (frame?.seat ?? 0) % seats;
  if (frame?.scene.board.kind !== "race") {
    const boards = fresh.boards.map((_, seat) => view.boards[seat]).map((scene) => (scene ? written(scene) : null));
    return { arrange: { boards, current: mover } };
  }
  const scores = fresh.sheet.before.map((start, seat) => frame.scores[seat] ?? start);
  return { arrange: { boards: [{ scores, mover }], current: 0 } };
}
