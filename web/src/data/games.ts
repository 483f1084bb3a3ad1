import type { ItemOf } from "./schemas";

export function isOver({ summary, is_carried_on }: ItemOf<"game">): boolean {
  return Boolean(summary?.is_over || is_carried_on);
}

/** A game that was only opened is in no list. */
export function isPlayed(game: ItemOf<"game">): boolean {
  return game.sitting.moves.length > 0 || isOver(game);
}
