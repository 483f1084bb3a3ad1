// The lab's form refers to rules and scripts. An experiment has their texts, so that a link can carry it.

import { all, find, numbered } from "./items";
import { changedName } from "./rules";
import { areSame } from "./same";
import type { Draft, Experiment, Picked, Rules, Strategy } from "./schemas";

/** There is none if its script has been erased. */
export function strategyOf(picked: Picked | undefined): Strategy | undefined {
  if (!picked || !("script" in picked)) return picked;
  const script = find("script", picked.script);
  return script && { name: script.name, text: script.text };
}

export function pickOf(strategy: Strategy): Picked {
  const own = all("script").find(({ name, text }) => name === strategy.name && text === strategy.text);
  return own ? { script: own.id } : strategy;
}

export function rulesIn({ text, changes }: Draft, base: Rules, title?: string): Rules {
  if (text === undefined) return { ...base, changes };
  return { ...base, name: changedName(base, title), text, changes };
}

export function withRules(draft: Draft, { text, changes }: Rules, base: Rules): Draft {
  return { ...draft, changes, text: text === base.text ? undefined : text };
}

export function draftOf({ rules, strategies, opponent, fallback, ...rest }: Experiment, base: Rules): Draft {
  const picks = {
    strategies: strategies.map(pickOf),
    opponent: opponent && pickOf(opponent),
    fallback: fallback && pickOf(fallback),
  };
  return withRules({ ...rest, ...picks, changes: {} }, rules, base);
}

/** The same form with one script in place of another, wherever it is picked. */
export function repicked(draft: Draft, before: Picked, after: Picked): Draft {
  const swap = (picked: Picked) => (areSame(picked, before) ? after : picked);
  const { strategies, opponent, fallback } = draft;
  return {
    ...draft,
    strategies: strategies.map(swap),
    opponent: opponent && swap(opponent),
    fallback: fallback && swap(fallback),
  };
}

/** Looks up picks, and gives no two texts one name. */
export function resolver(): (picked: Picked | undefined) => Strategy | undefined {
  const texts = new Map<string, string>();
  return (picked) => {
    const strategy = strategyOf(picked);
    if (strategy?.text === undefined) return strategy;
    const taken = [...texts].filter(([, text]) => text !== strategy.text).map(([name]) => name);
    const name = numbered(strategy.name, taken);
    texts.set(name, strategy.text);
    return { name, text: strategy.text };
  };
}
