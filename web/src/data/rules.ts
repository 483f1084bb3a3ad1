// A game in an address is a built-in name, or a tilde and the identity of saved rules.

import { add, askToKeep, find, unusedName } from "./items";
import type { ItemOf, Rules } from "./schemas";

export function gameOf({ id }: ItemOf<"rules">): string {
  return `~${id}`;
}

export function ownRules(game: string): ItemOf<"rules"> | undefined {
  return game.startsWith("~") ? find("rules", game.slice(1)) : undefined;
}

export function rulesOf(game: string): Rules | undefined {
  if (!game.startsWith("~")) return { name: game, changes: {} };
  const own = ownRules(game);
  return own && { name: own.name, text: own.text, is_program: own.is_program, changes: {} };
}

/** What rules are called once their text is changed. A built-in game then becomes the user's own. */
export function changedName({ name, text }: Rules, title = name): string {
  return text === undefined ? `My ${title}` : name;
}

/** Saves a game of the user's own under a name that is free, and returns what addresses call it. */
export function addRules(name: string, text: string, isProgram?: boolean): string {
  askToKeep();
  return gameOf(add({ kind: "rules", name: unusedName("rules", name), text, is_program: isProgram || undefined }));
}
