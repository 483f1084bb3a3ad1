// Every game, set of rules and script is one item with an identity of its own. A screen keeps no copy, and reads it as
// it renders, so tabs follow each other. Nothing is erased unless the user empties the bin.

import { Item, type ItemOf, type Kind } from "./schemas";
import { seal, unseal } from "./seal";
import { erase, keys, read, write } from "./storage";

type Content<K extends Kind> = { kind: K } & Omit<ItemOf<K>, "id" | "changed">;

const FOLDER = "item/";

let hasAsked = false;
const parsed = new Map<string, { json: string; item?: Item }>();

export function keyOf(id: string): string {
  return FOLDER + id;
}

function opened(key: string): Item | undefined {
  const json = read(key);
  if (json === undefined) return undefined;
  if (parsed.get(key)?.json !== json) {
    const result = unseal(Item, json);
    parsed.set(key, { json, item: "content" in result ? result.content : undefined });
  }
  return parsed.get(key)?.item;
}

/** It may be in the bin. */
export function find<K extends Kind>(kind: K, id: string): ItemOf<K> | undefined {
  const item = opened(keyOf(id));
  return item?.kind === kind ? (item as ItemOf<K>) : undefined;
}

/** The latest first. */
export function everything(): Item[] {
  const items = keys().flatMap((key) => (key.startsWith(FOLDER) && opened(key)) || []);
  return items.sort((a, b) => b.changed - a.changed);
}

export function all<K extends Kind>(kind: K): ItemOf<K>[] {
  return everything().filter((item): item is ItemOf<K> => item.kind === kind && !item.deleted);
}

/** The keys of what is damaged, or is from a newer version. */
export function unreadable(): string[] {
  return keys().filter((key) => !key.startsWith(FOLDER) || !opened(key));
}

export function freshId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** Stores an item as it is. */
export function put(item: Item): void {
  const key = keyOf(item.id);
  const unread = opened(key) ? undefined : read(key);
  if (unread !== undefined) write(`unreadable/${freshId()}`, unread);
  write(key, seal(item));
}

export function add<K extends Kind>(content: Content<K>, id = freshId()): ItemOf<K> {
  const item = { ...content, id, changed: Date.now() } as unknown as ItemOf<K>;
  put(item);
  return item;
}

export function change<I extends Item>(item: I, changes: Partial<I>): void {
  put({ ...item, ...changes, changed: Date.now(), deleted: undefined });
}

/** The same, and what it was goes into the bin. */
export function replace<I extends Item>(item: I, changes: Partial<I>): void {
  discard({ ...item, id: freshId() });
  change(item, changes);
}

export function discard(item: Item): void {
  put({ ...item, deleted: Date.now() });
}

/** Takes an item out of the bin or a backup, under a name that is free. */
export function restore(item: Item): void {
  const name = "name" in item && { name: unusedName(item.kind, item.name) };
  put({ ...item, ...name, deleted: undefined });
}

export function eraseForGood(item: Item): void {
  erase(keyOf(item.id));
}

export function unusedName(kind: "rules" | "script", name: string): string {
  return numbered(
    name,
    all(kind).map((item) => item.name),
  );
}

/** The first of `mine.rhai`, `mine-2.rhai` and so on, or of `My Pig`, `My Pig 2` and so on, that is not taken. */
export function numbered(name: string, taken: string[]): string {
  const [, stem = name, ending = ""] = /^(.*?)(\.\w{3,4})?$/s.exec(name) ?? [];
  let unused = name;
  for (let number = 2; taken.includes(unused); number++) unused = `${stem}${ending ? "-" : " "}${number}${ending}`;
  return unused;
}

/** Some browsers delete what a site has stored unless it asks. One of them asks the user in turn, so it is done once. */
export function askToKeep(): void {
  if (!hasAsked) void navigator.storage?.persist?.().catch(() => undefined);
  hasAsked = true;
}
