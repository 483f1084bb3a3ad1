// What links and stored data hold. Every later release must still read these, so a change needs a migration.

import * as v from "valibot";

import { fromVersion1 } from "./migrate";

export const VERSION = 2;

const text = v.string();
const whole = v.pipe(v.number(), v.integer());

export const Rules = v.object({ name: text, text: v.optional(text), changes: v.record(text, text) });
/** A built-in name, or else a file's name with its text. */
export const Strategy = v.object({ name: text, text: v.optional(text) });

export const Arrangement = v.partial(
  v.object({
    scores: v.array(whole),
    mover: whole,
    total: whole,
    dice: whole,
    strikes: whole,
    open: v.array(whole),
    filled: v.array(v.tuple([text, whole])),
    joker_points: whole,
  }),
);

/** Marks a move that was made under version 1. */
const old = v.optional(v.boolean());
export const Move = v.union([
  v.object({ throw: v.array(text), old }),
  v.object({ say: text, old }),
  v.object({ arrange: v.object({ boards: v.array(v.nullable(Arrangement)), current: whole }), old }),
]);

export const SavedGame = v.object({
  rules: Rules,
  /** How many people each have a board, in a game for one. */
  people: whole,
  names: v.array(text),
  computer: v.optional(Strategy),
  /** There is none where people throw real dice. */
  seed: v.optional(text),
  moves: v.array(Move),
});

export const Experiment = v.object({
  study: v.picklist(["simulate", "compare", "solve", "review", "sweep", "balance", "card"]),
  rules: Rules,
  strategies: v.array(Strategy),
  opponent: v.optional(Strategy),
  games: v.optional(text),
  seed: v.optional(text),
  exact: v.optional(v.boolean()),
  vary: v.optional(v.array(text)),
  size: v.optional(text),
  fallback: v.optional(Strategy),
  columns: v.optional(text),
});

export const Link = v.object({ experiment: v.optional(Experiment), sitting: v.optional(SavedGame) });

/** Each kind of stored item. `from` is the link that one began as. */
export const STORED = {
  game: v.object({ text }),
  script: v.object({ text, family: text }),
  play: v.object({ sitting: SavedGame, from: v.optional(text) }),
  table: v.object({ sitting: SavedGame, from: v.optional(text) }),
  lab: v.object({ draft: Experiment, from: v.optional(text) }),
};

export type Rules = v.InferOutput<typeof Rules>;
export type Strategy = v.InferOutput<typeof Strategy>;
export type Arrangement = v.InferOutput<typeof Arrangement>;
export type Move = v.InferOutput<typeof Move>;
export type SavedGame = v.InferOutput<typeof SavedGame>;
export type Experiment = v.InferOutput<typeof Experiment>;
export type Link = v.InferOutput<typeof Link>;

export type Opened<T> = { content: T } | { flaw: "newer" | "damaged" };

export function seal(content: object): string {
  return JSON.stringify({ version: VERSION, ...content });
}

export function unseal<S extends v.GenericSchema>(schema: S, json: string): Opened<v.InferOutput<S>> {
  try {
    const data: unknown = JSON.parse(json);
    const { version } = v.parse(v.object({ version: whole }), data);
    if (version > VERSION) return { flaw: "newer" };
    return { content: v.parse(schema, version === 1 ? JSON.parse(json, fromVersion1) : data) };
  } catch {
    return { flaw: "damaged" };
  }
}
