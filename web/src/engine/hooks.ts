import { useEffect, useState } from "preact/hooks";

import type { Rules } from "../data/schemas";
import { type Asker, type Outcome, engines } from "./client";
import type { Answer, Ask, Description, Failure, Progress, Request } from "./protocol";

export interface Asked<T> {
  answer?: T;
  /** The last answer, even if it was to an earlier request. */
  latest?: T;
  failure?: Failure;
  isBusy: boolean;
  isStopped: boolean;
  progress?: Progress;
  stop: () => void;
  retry: () => void;
}

interface State<T> {
  key?: string;
  outcome?: Outcome<T>;
  progress?: Progress;
  latest?: T;
}

/** Asks whenever the request changes. */
export function useAnswer<A extends Ask>(engine: Asker, request: Request<A> | undefined): Asked<Answer<A>> {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<State<Answer<A>>>({});
  const key = request && JSON.stringify([request, attempt]);

  useEffect(() => {
    if (key === undefined) return;
    const [request] = JSON.parse(key) as [Request<A>];
    const controller = new AbortController();
    const { signal } = controller;
    const update = (change: State<Answer<A>>) => {
      if (!signal.aborted) setState(({ latest }) => ({ key, latest, ...change }));
    };
    void engine.ask(request, { signal, onProgress: (progress) => update({ progress }) }).then((outcome) => {
      update("answer" in outcome ? { outcome, latest: outcome.answer } : { outcome });
    });
    return () => controller.abort();
  }, [engine, key]);

  const { outcome, progress } = state.key === key ? state : ({} as State<Answer<A>>);
  return {
    answer: outcome && "answer" in outcome ? outcome.answer : undefined,
    latest: state.latest,
    failure: outcome && "failure" in outcome ? outcome.failure : undefined,
    isBusy: key !== undefined && !outcome,
    isStopped: outcome !== undefined && "stopped" in outcome,
    progress,
    stop: () => engine.stop(),
    retry: () => setAttempt(attempt + 1),
  };
}

export function useDescription(rules: Rules | undefined): Asked<Description> {
  return useAnswer(engines.quick, rules && { ask: "describe", rules });
}
