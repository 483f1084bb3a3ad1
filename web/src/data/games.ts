// A game in an address is a built-in name, or a saved one after a tilde.

import type { Rules } from "./schemas";
import { load } from "./store";

export function savedId(name: string): string {
  return `~${name}`;
}

export function savedName(game: string): string | undefined {
  return game.startsWith("~") ? game.slice(1) : undefined;
}

export function rulesOf(game: string): Rules | undefined {
  const name = savedName(game);
  if (name === undefined) return { name: game, changes: {} };
  const saved = load("game", name);
  return saved && { name, text: saved.text, changes: {} };
}

/** The first of `mine.rhai`, `mine-2.rhai` and so on that is not taken. */
export function unusedName(name: string, taken: string[]): string {
  const [, stem = name, ending = ""] = /^(.*?)(\.rhai)?$/s.exec(name) ?? [];
  let unused = name;
  for (let number = 2; taken.includes(unused); number++) unused = `${stem}-${number}${ending}`;
  return unused;
}
