// Links, stored items and backups are all JSON with a version.

import * as v from "valibot";

import { VERSION } from "./schemas";

export type Opened<T> = { content: T } | { flaw: "newer" | "damaged" };

const HOLD = /\bfn\s+hold\s*\(\s*(\w+)\s*\)\s*\{/g;

export function seal(content: object): string {
  return JSON.stringify({ version: VERSION, ...content });
}

export function unseal<S extends v.GenericSchema>(schema: S, json: string): Opened<v.InferOutput<S>> {
  try {
    const data: unknown = JSON.parse(json);
    const { version } = v.parse(v.object({ version: v.number() }), data);
    if (version > VERSION) return { flaw: "newer" };
    return { content: v.parse(schema, version === 1 ? JSON.parse(json, fromVersion1) : data) };
  } catch {
    return { flaw: "damaged" };
  }
}

/** A reviver for `JSON.parse`. Version 1 held for a script at the goal, and gave nobody a choice in a reply. */
function fromVersion1(key: string, value: unknown): unknown {
  if (key === "text" && typeof value === "string") {
    return value.replace(HOLD, "$& if $1.score + $1.total >= $1.goal { return true; }");
  }
  if (key === "moves" && Array.isArray(value)) return value.map((move: object) => ({ ...move, old: true }));
  return value;
}
