// Running an experiment goes to its link, so the browser's history is a notebook of them.

import { useRef, useState } from "preact/hooks";

import { draftOf, rulesIn, strategyOf, withRules } from "../data/drafts";
import { add, discard, find, freshId } from "../data/items";
import { fingerprint } from "../data/link";
import { rulesOf } from "../data/rules";
import type { Draft, Experiment, Rules } from "../data/schemas";
import { useAnswer, useDescription } from "../engine/hooks";
import type { Description } from "../engine/protocol";
import { lab } from "../engine/team";
import { PartTabs } from "../home/PartLinks";
import { begin, freshSeed, newGame } from "../play/savedGames";
import { type GameRoute, address, go } from "../route";
import { RulesEditor, withoutLine } from "../rules/RulesEditor";
import { CopyLink } from "../ui/Copy";
import { Problem } from "../ui/Problem";
import { Work } from "../ui/Work";
import { FormFailure } from "../ui/fields";
import { useTitle } from "../ui/useTitle";
import { LabForm } from "./LabForm";
import { Result } from "./Result";
import { payloadOf, unlinkedRun } from "./runs";
import { runnable } from "./studies";

/** A game that is solved within this gets a first result unasked. */
const QUICK_SECONDS = 0.5;

interface Props {
  route: GameRoute;
  /** The game's own rules, and their description unless they have a fault. */
  base: Rules;
  game?: Description;
  linked?: Experiment;
}

function firstDraft(rules: Rules, game?: Description): Draft {
  if (rules.is_program || game?.is_program) return { study: "solve", changes: {}, strategies: [] };
  if (rules.text !== undefined) return { study: "balance", changes: {}, strategies: [] };
  return { study: "compare", changes: {}, strategies: [], games: "100000" };
}

export function Lab({ route, base, game: usual, ...props }: Props) {
  const linked = props.linked ?? unlinkedRun(route.payload);
  const from = route.payload && fingerprint(route.payload);
  const stored = find("lab", `lab/${route.game}`);
  const isStored = stored && (!linked || stored.from === from);
  const draft = isStored ? stored.draft : linked ? draftOf(linked, base) : firstDraft(base, usual);
  const isProgram = base.is_program ?? usual?.is_program;
  const title = base.text === undefined ? usual?.title : base.name;
  const rules = rulesIn(
    draft,
    { ...base, is_program: (draft.text ?? base.text) && isProgram ? true : undefined },
    title,
  );
  const described = useDescription(rules);
  const game = described.latest ?? usual;
  useTitle(title && `${title}: Lab`);

  const [first] = useState(() => {
    const isQuick = !isProgram && (usual?.seconds_to_solve ?? Infinity) < QUICK_SECONDS;
    return usual && isQuick && !stored ? runnable(draft, rules, usual) : undefined;
  });
  const running = linked ?? (route.payload === undefined ? first : undefined);
  const report = useAnswer(lab, running && { ask: "report", experiment: running });
  const output = useRef<HTMLElement>(null);

  function store(next: Draft, link = from, of = route.game): void {
    if (!isStored && stored?.draft.text !== undefined && stored.draft.text !== next.text) bin(stored.draft.text);
    add({ kind: "lab", of, from: link, draft: next }, `lab/${of}`);
  }

  /** Rules that were typed and never saved are not lost with the form. */
  function bin(text: string): void {
    const name = `${title} as changed in the lab`;
    discard({ kind: "rules", id: freshId(), changed: Date.now(), name, text, is_program: isProgram || undefined });
  }

  function reset(): void {
    if (draft.text !== undefined) bin(draft.text);
    store({ ...draft, changes: {}, text: undefined });
  }

  function run(next: Draft): void {
    if (!game) return;
    const payload = payloadOf(runnable(next, { ...rules, changes: next.changes }, game));
    store(next, fingerprint(payload));
    if (payload !== route.payload) go(address("lab", route.game, payload));
    else if (report.isStopped || report.failure) report.retry();
    // On a phone the result is under the form.
    output.current?.focus();
  }

  function showSaved(saved: string): void {
    const rest = { ...draft, changes: {}, text: undefined };
    store(rest);
    if (saved === route.game) return;
    store(rest, undefined, saved);
    go(address("lab", saved));
  }

  const { failure } = report;
  const scripts = [...draft.strategies, draft.opponent, draft.fallback].map((picked) => strategyOf(picked)?.name);
  const isInTheRules = failure?.line && !scripts.includes(failure.file) && running?.rules.text === rules.text;
  const isChanged = draft.text !== undefined || Object.keys(draft.changes).length > 0;
  const editor = (
    <RulesEditor
      of={route.game}
      rules={rules}
      described={{ ...described, latest: game }}
      failure={isInTheRules ? failure : undefined}
      onChange={(rules) => store(withRules(draft, rules, base))}
      onSaved={showSaved}
    />
  );
  const [seed] = useState(freshSeed);
  const playable = described.answer && { ...newGame(rules, described.answer, false), seed };

  return (
    <>
      <div class="game-head">
        <h1>{title}</h1>
        {rulesOf(route.game) && <PartTabs game={route.game} current="lab" />}
      </div>
      {isChanged && (
        <div class="changed">
          <p>The rules here have been changed.</p>
          <button type="button" onClick={reset}>
            Go back to {title}
          </button>
        </div>
      )}
      <div class="lab">
        <div class="card stack">
          {isProgram || !game ? (
            editor
          ) : (
            <details>
              <summary>Rules</summary>
              {editor}
            </details>
          )}
          {described.failure && !isProgram && game && <Problem message={withoutLine(described.failure).message} />}
          {(isProgram || isChanged) && (
            <div class="row">
              <button
                type="button"
                class="second"
                disabled={!game || described.failure !== undefined}
                onClick={() => game && go(begin(route.game, newGame(rules, game, false)))}
              >
                Play it
              </button>
              {playable && (
                <CopyLink
                  label="Copy a link to play"
                  route={{ ...route, screen: "play" }}
                  content={{ sitting: playable }}
                />
              )}
            </div>
          )}
          {game && (
            <form
              class="stack"
              aria-label="Experiment"
              onSubmit={(event) => {
                event.preventDefault();
                run(draft);
              }}
            >
              <FormFailure.Provider value={failure}>
                <LabForm draft={draft} game={game} failure={failure} onChange={(draft) => store(draft)} />
              </FormFailure.Provider>
              <button type="submit" class="primary" disabled={described.failure !== undefined}>
                Run
              </button>
            </form>
          )}
        </div>
        <section class="output stack" ref={output} tabIndex={-1} aria-label="Result">
          <Work asked={report} />
          {running && report.answer && (
            <Result
              key={route.payload}
              route={route}
              experiment={running}
              report={report.answer}
              onTry={(key, value) => run({ ...draft, changes: { ...draft.changes, [key]: value } })}
            />
          )}
          {!running && <p class="empty">Choose a study and press Run. The result appears here.</p>}
        </section>
      </div>
    </>
  );
}
