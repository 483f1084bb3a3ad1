// The browser's storage, by key. What it will not take is kept in memory until the tab closes, and the page says so.

import { useEffect, useState } from "preact/hooks";

const PREFIX = "sim/";

const unstored = new Map<string, string>();
const changes = new EventTarget();

function announce(): void {
  changes.dispatchEvent(new Event("change"));
}

/** A browser may be set to refuse all storage. */
function using<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

function stores(key: string, text: string): boolean {
  const stored = using((storage) => {
    storage.setItem(PREFIX + key, text);
    return true;
  });
  return stored ?? false;
}

export function keys(): string[] {
  const stored = using((storage) => Object.keys(storage)) ?? [];
  const ours = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...ours, ...unstored.keys()])];
}

export function read(key: string): string | undefined {
  return unstored.get(key) ?? using((storage) => storage.getItem(PREFIX + key)) ?? undefined;
}

export function write(key: string, text: string): void {
  if (stores(key, text)) unstored.delete(key);
  else unstored.set(key, text);
  announce();
}

/** It needs no room for both. If it fails, the old key stays. */
export function move(from: string, to: string, text: string): void {
  const before = read(from) ?? "";
  using((storage) => storage.removeItem(PREFIX + from));
  write(to, text);
  if (unstored.has(to)) stores(from, before);
}

export function erase(key: string): void {
  unstored.delete(key);
  using((storage) => storage.removeItem(PREFIX + key));
  for (const [key, text] of unstored) if (stores(key, text)) unstored.delete(key);
  announce();
}

export function isFull(): boolean {
  return unstored.size > 0;
}

/** Renders again whenever this tab or another has stored anything. */
export function useStorage(): void {
  const [, setChanges] = useState(0);
  useEffect(() => {
    const update = () => setChanges((count) => count + 1);
    changes.addEventListener("change", update);
    addEventListener("storage", update);
    addEventListener("pageshow", update);
    update();
    return () => {
      changes.removeEventListener("change", update);
      removeEventListener("storage", update);
      removeEventListener("pageshow", update);
    };
  }, []);
}
