// What survives a reload. Each item has a key of its own, so two tabs do not write over each other's work.

import { useEffect, useState } from "preact/hooks";
import type * as v from "valibot";

import { STORED, seal, unseal } from "./schemas";

type Kind = keyof typeof STORED;
type Item<K extends Kind> = v.InferOutput<(typeof STORED)[K]>;

const FULL = "This browser will not store any more, so your latest changes will not survive a reload.";
const UNREADABLE = "Something that was stored here is damaged, or is from a newer version. A copy has been kept.";

let trouble: string | undefined;
const troubles = new EventTarget();

function report(message: string): void {
  trouble = message;
  troubles.dispatchEvent(new Event("change"));
}

/** A browser may be set to refuse all storage. */
function using<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    report(FULL);
    return undefined;
  }
}

function key(kind: Kind, name: string): string {
  return `sim/${kind}/${name}`;
}

export function load<K extends Kind>(kind: K, name: string): Item<K> | undefined {
  const json = using((storage) => storage.getItem(key(kind, name)));
  if (!json) return undefined;
  const opened = unseal(STORED[kind], json);
  if ("content" in opened) return opened.content;
  report(UNREADABLE);
  using((storage) => storage.setItem(`sim/unreadable/${kind}/${name}`, json));
  return undefined;
}

export function save<K extends Kind>(kind: K, name: string, item: Item<K>): void {
  using((storage) => storage.setItem(key(kind, name), seal(item)));
}

export function remove(kind: Kind, name: string): void {
  using((storage) => storage.removeItem(key(kind, name)));
}

export function names(kind: Kind): string[] {
  const prefix = key(kind, "");
  const keys = using(Object.keys) ?? [];
  return keys
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length))
    .sort();
}

export function useStorageTrouble(): string | undefined {
  const [message, setMessage] = useState(trouble);
  useEffect(() => {
    const update = () => setMessage(trouble);
    troubles.addEventListener("change", update);
    update();
    return () => troubles.removeEventListener("change", update);
  }, []);
  return message;
}
