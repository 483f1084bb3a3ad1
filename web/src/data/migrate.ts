// Version 1 stored things under `KIND/NAME`, with one slot for each game. They become items as the page starts.

import * as v from "valibot";

import { draftOf } from "./drafts";
import { freshId, keyOf, unusedName } from "./items";
import { fingerprint } from "./link";
import { rulesOf } from "./rules";
import { Experiment, type Item, SavedGame } from "./schemas";
import { seal, unseal } from "./seal";
import { keys, move, read } from "./storage";

const from = v.optional(v.string());
const Old = v.union([
  v.object({ text: v.string(), family: v.optional(v.string()) }),
  v.object({ sitting: SavedGame, from }),
  v.object({ draft: Experiment, from }),
]);

/** Forms come last, since they refer to the rest. */
const KINDS = ["game", "script", "play", "table", "lab"];

export function migrate(): void {
  for (const kind of KINDS) {
    for (const key of keys().filter((key) => key.startsWith(`${kind}/`))) {
      const opened = unseal(Old, read(key) ?? "");
      if (!("content" in opened)) continue;
      const item = itemOf(key, key.slice(kind.length + 1), opened.content);
      // A tab that still runs version 1 may have stored the same key again.
      const id = read(keyOf(item.id)) === undefined ? item.id : freshId();
      move(key, keyOf(id), seal({ ...item, id }));
    }
  }
}

function itemOf(key: string, name: string, old: v.InferOutput<typeof Old>): Item {
  const changed = Date.now();
  if ("text" in old) {
    const { text, family } = old;
    // Addresses name saved rules by their identity, which was their name.
    if (family === undefined) return { kind: "rules", id: name, changed, name: unusedName("rules", name), text };
    return { kind: "script", id: key, changed, name: unusedName("script", name), text, family };
  }
  const origin = { changed, of: name.replace(/^link\//, ""), from: old.from && fingerprint(old.from) };
  if ("sitting" in old) return { ...origin, kind: "game", id: key, sitting: old.sitting };
  return { ...origin, kind: "lab", id: key, draft: draftOf(old.draft, rulesOf(name) ?? { name, changes: {} }) };
}
