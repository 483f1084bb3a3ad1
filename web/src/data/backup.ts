// One file with all that is stored.

import { isPlayed } from "./games";
import { everything, freshId, keyOf, put, restore, unreadable } from "./items";
import { Backup, type Item } from "./schemas";
import { seal, unseal } from "./seal";
import { keys, read, write } from "./storage";

export function backup(): string {
  const unread = Object.fromEntries(unreadable().map((key) => [key, read(key)]));
  return seal({ items: everything(), unread });
}

/** Adds what is missing, and replaces nothing. It returns how many things that is. */
export function restoreBackup(json: string): { added: number } | { error: string } {
  const opened = unseal(Backup, json);
  if ("flaw" in opened) {
    const isNewer = opened.flaw === "newer";
    return { error: isNewer ? "This backup is from a newer version of the page." : "This file is not a whole backup." };
  }
  const here = new Set(everything().map(essence));
  const missing = opened.content.items.filter((item) => !here.has(essence(item)));
  for (const item of missing) {
    const own = read(keyOf(item.id)) === undefined ? item : { ...item, id: freshId() };
    if (own.deleted) put(own);
    else restore(own);
  }
  for (const [key, text] of Object.entries(opened.content.unread)) {
    if (!keys().some((other) => read(other) === text)) write(read(key) ? `unreadable/${freshId()}` : key, text);
  }
  const isListed = (item: Item) => !item.deleted && (item.kind === "game" ? isPlayed(item) : item.kind !== "lab");
  return { added: missing.filter(isListed).length };
}

/** All but what a restored copy may have had to change. */
function essence(item: Item): string {
  return JSON.stringify({ ...item, id: 0, name: 0, summary: 0 });
}
