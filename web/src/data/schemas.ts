// What links and stored data hold. Every later release must still read these, so a change needs a migration.

import * as v from "valibot";

export const VERSION = 2;

const text = v.string();
const whole = v.pipe(v.number(), v.integer());
const flag = v.optional(v.boolean());
const changes = v.record(text, text);

/** A built-in game, or else one with its text. */
export const Rules = v.object({ name: text, text: v.optional(text), is_program: flag, changes });
/** A built-in name, or else a file's name with its text. */
export const Strategy = v.object({ name: text, text: v.optional(text) });
/** In a form, a saved script is only referred to. */
export const Picked = v.union([v.object({ script: text }), Strategy]);

export const Arrangement = v.partial(
  v.object({
    scores: v.array(whole),
    mover: whole,
    total: whole,
    dice: whole,
    strikes: whole,
    held: whole,
    open: v.array(whole),
    filled: v.array(v.tuple([text, whole])),
    joker_points: whole,
  }),
);

/** `old` marks a move that was made under version 1. */
export const Move = v.union([
  v.object({ throw: v.array(text), old: flag }),
  v.object({ say: text, then: v.optional(text), old: flag }),
  v.object({ arrange: v.object({ boards: v.array(v.nullable(Arrangement)), current: whole }), old: flag }),
  v.object({ end_turn: Arrangement }),
  v.object({ correct: Arrangement, board: whole }),
  v.object({ rewrite: whole, gain: whole }),
]);

/** A game keeps its own copy of the rules and of the computer's script, since its moves depend on them. */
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

const form = <S extends v.GenericSchema>(strategy: S) => ({
  study: v.picklist(["simulate", "compare", "solve", "review", "sweep", "balance", "card"]),
  strategies: v.array(strategy),
  opponent: v.optional(strategy),
  fallback: v.optional(strategy),
  games: v.optional(text),
  seed: v.optional(text),
  exact: flag,
  vary: v.optional(v.array(text)),
  size: v.optional(text),
  columns: v.optional(text),
  max_turns: v.optional(text),
  as_written: v.optional(text),
});

export const Experiment = v.object({ ...form(Strategy), rules: Rules });
/** The lab's form. Of the rules it has only what differs from the game's own. */
export const Draft = v.object({ ...form(Picked), changes, text: v.optional(text) });

export const Link = v.object({ experiment: v.optional(Experiment), sitting: v.optional(SavedGame) });

/** The times are in milliseconds since 1970. */
const identity = { id: text, changed: whole, deleted: v.optional(whole) };
/** `of` is the game as an address names it, and `from` the fingerprint of the link that this began as. */
const origin = { of: text, from: v.optional(text) };

export const Item = v.variant("kind", [
  v.object({ ...identity, kind: v.literal("rules"), name: text, text, is_program: flag }),
  v.object({ ...identity, kind: v.literal("script"), name: text, text, family: text }),
  v.object({ ...identity, ...origin, kind: v.literal("lab"), draft: Draft }),
  v.object({
    ...identity,
    ...origin,
    kind: v.literal("game"),
    sitting: SavedGame,
    /** Whether another game has gone on from its scores. */
    is_carried_on: flag,
    /** How it stood when it was last shown, for lists that have no engine. */
    summary: v.optional(v.object({ title: text, line: text, is_over: v.boolean() })),
  }),
]);

/** It has what could not be read as well, by its key. */
export const Backup = v.object({ items: v.array(Item), unread: v.record(text, text) });

export type Rules = v.InferOutput<typeof Rules>;
export type Strategy = v.InferOutput<typeof Strategy>;
export type Picked = v.InferOutput<typeof Picked>;
export type Arrangement = v.InferOutput<typeof Arrangement>;
export type Move = v.InferOutput<typeof Move>;
export type SavedGame = v.InferOutput<typeof SavedGame>;
export type Experiment = v.InferOutput<typeof Experiment>;
export type Draft = v.InferOutput<typeof Draft>;
export type Link = v.InferOutput<typeof Link>;
export type Item = v.InferOutput<typeof Item>;
export type Kind = Item["kind"];
export type ItemOf<K extends Kind> = Extract<Item, { kind: K }>;
