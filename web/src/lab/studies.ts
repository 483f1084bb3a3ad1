// Each command that the lab can run, and which of an experiment's fields it takes.

import type { Experiment } from "../data/schemas";
import type { Description } from "../engine/protocol";
import { playersOf, settingOf } from "../rules/description";
import { isScript } from "../strategy/ScriptEditor";

export type Field = "strategy" | "strategies" | "opponent" | "games" | "exact" | "vary" | "size";

interface Study {
  name: string;
  question: string;
  fields: Field[];
}

export const STUDIES: Record<Experiment["study"], Study> = {
  simulate: {
    name: "Simulate",
    question: "How does one strategy do over many games?",
    fields: ["strategy", "opponent", "games"],
  },
  compare: {
    name: "Compare",
    question: "Which strategy is best, and is the gap real or noise?",
    fields: ["strategies", "opponent", "exact", "games"],
  },
  solve: {
    name: "Solve",
    question: "What are the exact odds, and how do you play perfectly?",
    fields: ["strategy", "opponent"],
  },
  review: { name: "Review", question: "Where does a strategy lose, and how much?", fields: ["strategy", "opponent"] },
  sweep: {
    name: "Sweep",
    question: "What happens as one rule changes?",
    fields: ["vary", "strategy", "opponent", "games"],
  },
  balance: {
    name: "Balance",
    question: "Is this game fair, tense and worth playing well?",
    fields: ["strategy", "games"],
  },
  card: { name: "Card", question: "What is the best strategy that you can remember?", fields: ["opponent", "size"] },
};

export function fieldsOf({ study }: Experiment, game: Description): Field[] {
  const isReviewedByGames = study === "review" && game.function === "keep";
  const fields: Field[] = [...STUDIES[study].fields, ...(isReviewedByGames ? ["games" as const] : [])];
  const applies: Partial<Record<Field, boolean>> = { opponent: playersOf(game) > 1, size: game.players !== null };
  return fields.filter((field) => applies[field] ?? true);
}

/** The draft keeps what was typed for other studies. This leaves only what its own takes. */
export function runnable(draft: Experiment, game: Description): Experiment {
  const fields = fieldsOf(draft, game);
  const only = <T>(field: Field, value: T) => (fields.includes(field) ? value : undefined);
  const typed = (text: string | undefined) => text?.trim() || undefined;
  const strategies = only("strategies", draft.strategies) ?? only("strategy", draft.strategies.slice(0, 1)) ?? [];
  const opponent = only("opponent", draft.opponent);
  const exact = only("exact", draft.exact) || undefined;
  const readsTable = hasTable({ ...draft, strategies, opponent });
  return {
    study: draft.study,
    rules: draft.rules,
    strategies,
    opponent,
    games: exact ? undefined : only("games", typed(draft.games)),
    seed: exact ? undefined : only("games", typed(draft.seed)),
    exact,
    vary: only("vary", draft.vary ?? [usualVariable(game)]),
    size: only("size", typed(draft.size)),
    fallback: readsTable ? draft.fallback : undefined,
    columns: readsTable ? typed(draft.columns) : undefined,
  };
}

export function hasTable({ strategies, opponent }: Experiment): boolean {
  return [...strategies, opponent].some((strategy) => strategy?.text !== undefined && !isScript(strategy));
}

/** Something worth varying in a game of this family. */
export function usualVariable(game: Description): string {
  if (game.function === "choose") return "tiles=6..12";
  if (game.function === "keep") return "rolls=1..3";
  const start = Number(settingOf(game, "start")?.value);
  const way = Number(settingOf(game, "goal")?.value) - start;
  if (playersOf(game) === 2 && !game.lists.keep && way > 8) return "head_start=0..8";
  return `goal=${[4, 2].map((part) => start + Math.ceil(way / part)).join()}`;
}
