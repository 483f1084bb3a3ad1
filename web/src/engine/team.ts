// The lab's engine, which shares a slow run among all the cores. Workers have no memory in common unless the host sends
// special headers, so each plays some of the games, and one of them merges what all have played.

import { type Asker, type AskOptions, Engine, type Outcome } from "./client";
import type { Answer, Ask, Experiment, Report, Request } from "./protocol";

const MOST_WORKERS = 16;
/** Each worker needs about as much as the first. */
const MOST_BYTES = 1 << 30;

class Team implements Asker {
  private readonly leader = new Engine({ abandons: true, caches: true });
  private helpers: Engine[] = [];

  ask<A extends Ask>(request: Request<A>, options: AskOptions = {}): Promise<Outcome<Answer<A>>> {
    const any: Request = request;
    const canShare = any.ask === "report" && ["simulate", "compare"].includes(any.experiment.study);
    if (!canShare || navigator.hardwareConcurrency < 2) return this.leader.ask(request, options);
    return this.report(any.experiment, options) as Promise<Outcome<Answer<A>>>;
  }

  stop(): void {
    for (const engine of [this.leader, ...this.helpers]) engine.stop();
  }

  private async report(experiment: Experiment, options: AskOptions): Promise<Outcome<Report>> {
    const attempt = await this.leader.ask({ ask: "attempt", experiment }, options);
    if (!("answer" in attempt)) return attempt;
    if ("report" in attempt.answer) return { answer: attempt.answer.report };

    const room = Math.floor(MOST_BYTES / this.leader.bytes);
    const size = Math.max(1, Math.min(navigator.hardwareConcurrency, MOST_WORKERS, room));
    const team = { games: attempt.answer.slow_games, size };
    const helpers = Array.from({ length: size - 1 }, () => new Engine({ abandons: true, caches: true }));
    this.helpers = helpers;
    const shares = Array<number>(size).fill(0);
    const play = (engine: Engine, member: number) =>
      engine.ask(
        { ask: "share", experiment, team, member },
        {
          signal: options.signal,
          onProgress: ({ task, share }) => {
            shares[member] = task === "Playing" ? (share ?? 0) : 0;
            options.onProgress?.({ task: "Playing", share: shares.reduce((sum, share) => sum + share) / size });
          },
        },
      );
    const played = await Promise.all([this.leader, ...helpers].map(play));
    for (const helper of helpers) helper.stop();
    if (played.some((outcome) => "stopped" in outcome)) return { stopped: true };
    const parts = played.flatMap((outcome) => ("answer" in outcome ? outcome.answer : []));
    return this.leader.ask({ ask: "merge", experiment, team, parts }, options);
  }
}

export const lab: Asker = new Team();
