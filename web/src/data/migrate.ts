// What has to be done to the links and stored data of earlier versions, so that they give what they gave.

const HOLD = /\bfn\s+hold\s*\(\s*(\w+)\s*\)\s*\{/g;

/** A reviver for `JSON.parse`. Version 1 held for a script at the goal, and gave nobody a choice in a reply. */
export function fromVersion1(key: string, value: unknown): unknown {
  if (key === "text" && typeof value === "string") {
    return value.replace(HOLD, "$& if $1.score + $1.total >= $1.goal { return true; }");
  }
  if (key === "moves" && Array.isArray(value)) return value.map((move: object) => ({ ...move, old: true }));
  return value;
}
