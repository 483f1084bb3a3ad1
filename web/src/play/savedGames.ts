import { add } from "../data/items";
import { areSame } from "../data/same";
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

/** Tiles are played one whole game after another, so more players at the end change none of the moves. */
function onlyAddsPlayers(old: SavedGame, next: SavedGame, view: View): boolean {
  return view.boards[0]?.board.kind === "tiles" && areSame(old.rules, next.rules) && next.people > old.people;
}

/** What keeps a game from being carried on, since only what is written down goes with it. */
export function hindrance(old: SavedGame, next: SavedGame, view: View): string | undefined {
  const frame = view.frames.at(-1);
  if (!frame || onlyAddsPlayers(old, next, view)) return undefined;
  const { board, offers, dice } = frame.scene;
  if (board.kind === "tiles" && frame.seat > 0) return "Once a player is out, only more players can join this game.";
  if (board.kind === "race" && board.is_reply) return "The last round has begun, so this game cannot be changed.";
  const hasThrown =
    offers.length > 0 || (board.kind === "race" ? board.total > 0 : board.kind === "card" && dice.length > 0);
  return hasThrown ? "To carry on from these scores, finish this turn first." : undefined;
}

/** The moves that take a `fresh` game to where an old one stands. Anyone new begins from the start. */
export function carriedOn(old: SavedGame, next: SavedGame, view: View, fresh: View): Move[] {
  if (onlyAddsPlayers(old, next, view)) return old.moves;
  const frame = view.frames.at(-1);
  const oldSeats = fresh.names.map((_, seat) => oldSeat(seat, view.names, fresh.names));
  // If the mover has left, the turn passes on.
  const waiting = view.names.map((_, later) => oldSeats.indexOf(((frame?.seat ?? 0) + later) % view.names.length));
  const mover = waiting.find((seat) => seat >= 0) ?? 0;
  if (frame?.scene.board.kind !== "race") {
    const boards = oldSeats.map((seat) => view.boards[seat]).map((scene) => (scene ? written(scene) : null));
    return [{ arrange: { boards, current: mover } }];
  }
  const scores = fresh.sheet.before.map((start, seat) => frame.scores[oldSeats[seat] ?? -1] ?? start);
  return [{ arrange: { boards: [{ scores, mover }], current: 0 } }];
}

/** A score follows its name. A new name takes over its seat's score, unless that has moved away. It is -1 for none. */
function oldSeat(seat: number, oldNames: string[], names: string[]): number {
  const named = oldNames.indexOf(names[seat] ?? "");
  if (oldNames[seat] !== names[seat] && named >= 0) return named;
  return oldNames[seat] === names[seat] || !names.includes(oldNames[seat] ?? "") ? seat : -1;
}
