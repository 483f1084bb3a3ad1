// Each command that the lab can run, and which of an experiment's fields it takes.

import { resolver, strategyOf } from "../data/drafts";
import type { Draft, Experiment, Picked, Rules } from "../data/schemas";
import type { Description } from "../engine/protocol";
import { settingOf } from "../rules/description";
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

export function fieldsOf({ study }: Draft, game: Description): Field[] {
  const isReviewedByGames = study === "review" && game.function === "keep";
  const fields: Field[] = [...STUDIES[study].fields, ...(isReviewedByGames ? ["games" as const] : [])];
  const applies: Partial<Record<Field, boolean>> = { opponent: game.players > 1, size: game.player_counts !== null };
  return fields.filter((field) => applies[field] ?? true);
}

/** The draft keeps what was typed for other studies. This leaves only what its own takes. */
export function runnable(draft: Draft, rules: Rules, game: Description): Experiment {
  const fields = fieldsOf(draft, game);
  const only = <T>(field: Field, value: T) => (fields.includes(field) ? value : undefined);
  const typed = (text: string | undefined) => text?.trim() || undefined;
  const resolve = resolver();
  const exact = only("exact", draft.exact) || undefined;
  const extras = extrasOf(draft, game);
  return {
    study: draft.study,
    rules,
    strategies: playersOf(draft, game).flatMap((picked) => resolve(picked) ?? []),
    opponent: resolve(only("opponent", draft.opponent)),
    games: exact ? undefined : only("games", typed(draft.games)),
    seed: exact ? undefined : only("games", typed(draft.seed)),
    exact,
    vary: only("vary", draft.vary ?? [usualVariable(game)]),
    size: only("size", typed(draft.size)),
    fallback: extras.fallback ? resolve(draft.fallback) : undefined,
    columns: extras.columns ? typed(draft.columns) : undefined,
    max_turns: extras.maxTurns ? typed(draft.max_turns) : undefined,
    as_written: extras.asWritten ? typed(draft.as_written) : undefined,
  };
}

function playersOf(draft: Draft, game: Description): Picked[] {
  const fields = fieldsOf(draft, game);
  return draft.strategies.slice(0, fields.includes("strategies") ? undefined : Number(fields.includes("strategy")));
}

/** The fields that only some strategies or games have a use for. */
export function extrasOf(draft: Draft, game: Description) {
  const fields = fieldsOf(draft, game);
  const picks = [...playersOf(draft, game), fields.includes("opponent") ? draft.opponent : undefined];
  const files = picks.flatMap((picked) => strategyOf(picked) ?? []).filter(({ text }) => text !== undefined);
  const [hasScript, hasTable] = [files.some(isScript), !files.every(isScript)];
  const hasTurns = game.player_counts !== null;
  return {
    fallback: hasTable || (hasScript && game.is_program),
    columns: hasTable,
    maxTurns: hasTurns && fields.includes("games") && !(fields.includes("exact") && draft.exact),
    asWritten: hasScript && hasTurns && !game.is_program,
  };
}

/** Something worth varying in a game of this family. */
export function usualVariable(game: Description): string {
  if (game.is_program) {
    const numbers = game.settings.filter(({ key, value }) => key !== "PLAYERS" && /^\d+$/.test(value));
    return numbers.map(({ key, value }) => `${key}=${Math.ceil(Number(value) / 2)},${value}`)[0] ?? "=";
  }
  if (game.function === "choose") return "tiles=6..12";
  if (game.function === "keep") return "rolls=1..3";
  const start = Number(settingOf(game, "start")?.value);
  const way = Number(settingOf(game, "goal")?.value) - start;
  if (game.players === 2 && !game.lists.keep && way > 8) return "head_start=0..8";
  return `goal=${[4, 2].map((part) => start + Math.ceil(way / part)).join()}`;
}
