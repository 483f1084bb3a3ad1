// Running an experiment goes to its link, so the browser's history is a notebook of them.

import { useEffect, useRef, useState } from "preact/hooks";

import { writeLink } from "../data/link";
import type { Experiment, Rules } from "../data/schemas";
import { load, save } from "../data/store";
import { engines } from "../engine/client";
import { useAnswer } from "../engine/hooks";
import type { Description } from "../engine/protocol";
import { type GameRoute, address } from "../route";
import { Work } from "../ui/Work";
import { LabForm } from "./LabForm";
import { Result } from "./Result";

/** A game that is solved within this gets a first result unasked. */
const QUICK_SECONDS = 0.5;

interface Props {
  route: GameRoute;
  rules: Rules;
  game: Description;
  linked?: Experiment;
}

function firstExperiment(rules: Rules): Experiment {
  if (rules.text !== undefined) return { study: "balance", rules, strategies: [] };
  return { study: "compare", rules, strategies: [], games: "100000" };
}

export function Lab({ route, rules, game, linked }: Props) {
  const stored = () => {
    const item = load("lab", route.game);
    return item && (!linked || item.from === route.payload) ? item.draft : undefined;
  };
  const start = () => {
    const draft = stored();
    const isQuick = (game.seconds_to_solve ?? Infinity) < QUICK_SECONDS;
    const first = firstExperiment(rules);
    return {
      payload: route.payload,
      draft: draft ?? linked ?? first,
      running: linked ?? (!draft && isQuick ? first : undefined),
    };
  };
  const [state, setState] = useState(start);
  if (state.payload !== route.payload) setState(start());

  const { draft, running } = state;
  const report = useAnswer(engines.lab, running && { ask: "report", experiment: running });
  const output = useRef<HTMLElement>(null);

  // On a phone the result is under the form.
  useEffect(() => {
    if (running) output.current?.focus();
  }, [running]);

  function edit(draft: Experiment): void {
    save("lab", route.game, { draft, from: route.payload });
    setState((state) => ({ ...state, draft }));
  }

  function run(experiment: Experiment): void {
    const link = writeLink({ experiment });
    const payload = "payload" in link ? link.payload : route.payload;
    save("lab", route.game, { draft, from: payload });
    setState({ ...state, running: experiment });
    if (payload !== route.payload) location.hash = address("lab", route.game, payload);
    else if (report.isStopped || report.failure) report.retry();
  }

  return (
    <div class="lab">
      <LabForm draft={draft} game={game} failure={report.failure} onChange={edit} onRun={run} />
      <section class="output stack" ref={output} tabIndex={-1} aria-label="Result">
        <Work asked={report} />
        {running && report.answer && <Result route={route} experiment={running} report={report.answer} />}
        {!running && <p class="empty">Choose a study and press Run. The result appears here.</p>}
      </section>
    </div>
  );
}
