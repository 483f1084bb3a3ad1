// The page's side of a worker. Requests wait in line, and stopping one ends the worker.

import type { Answer, Ask, Failure, Progress, Reply, Request, Start } from "./protocol";
import moduleUrl from "./wasm/sim_web_bg.wasm?url";

export type Outcome<T> = { answer: T } | { failure: Failure } | { stopped: true };

export interface AskOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface Asker {
  ask<A extends Ask>(request: Request<A>, options?: AskOptions): Promise<Outcome<Answer<A>>>;
  stop(): void;
}

interface Habits {
  /** Whether it ends work that nobody waits for. Otherwise it finishes that, since a solved game is wanted again. */
  abandons?: boolean;
  /** Whether it has a worker for one set of rules at a time, which keeps what it solves across reloads. */
  caches?: boolean;
}

interface Job {
  request: Request;
  settle: (outcome: Outcome<unknown>) => void;
  onProgress?: (progress: Progress) => void;
}

const NOT_LOADED = "The engine could not be loaded. It needs a connection on the first visit, and a current browser.";

let compiled: Promise<WebAssembly.Module> | undefined;

/** It is compiled from bytes, since not every host knows the type of a .wasm file. */
export function loadModule(): Promise<WebAssembly.Module> {
  compiled ??= fetch(moduleUrl).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
  compiled.catch(() => (compiled = undefined));
  return compiled;
}

function rulesOf(request: Request): string {
  const moment = "moment" in request ? request.moment : request;
  return JSON.stringify("seats" in moment ? moment.seats.rules : "experiment" in request && request.experiment.rules);
}

export class Engine implements Asker {
  /** The memory of its worker, at its last answer. */
  bytes = 0;
  private worker: Worker | undefined;
  private rules: string | undefined;
  private running: Job | undefined;
  private waiting: Job[] = [];

  constructor(private readonly habits: Habits = {}) {}

  ask<A extends Ask>(request: Request<A>, { signal, onProgress }: AskOptions = {}): Promise<Outcome<Answer<A>>> {
    if (signal?.aborted) return Promise.resolve({ stopped: true });
    if (this.habits.caches && rulesOf(request) !== this.rules) {
      this.stop();
      this.rules = rulesOf(request);
    }
    return new Promise((settle) => {
      const job: Job = { request, settle: settle as Job["settle"], onProgress };
      signal?.addEventListener("abort", () => this.withdraw(job));
      this.waiting.push(job);
      void this.next();
    });
  }

  stop(): void {
    for (const job of this.waiting.splice(0)) job.settle({ stopped: true });
    this.finish({ stopped: true }, true);
  }

  private withdraw(job: Job): void {
    this.waiting = this.waiting.filter((other) => other !== job);
    if (job !== this.running) job.settle({ stopped: true });
    else if (this.habits.abandons) this.finish({ stopped: true }, true);
  }

  private async next(): Promise<void> {
    const job = this.running ? undefined : this.waiting.shift();
    if (!job) return;
    this.running = job;
    const module = await loadModule().catch(() => undefined);
    if (job !== this.running) return;
    if (!module) return this.finish({ failure: { message: NOT_LOADED } }, true);
    this.worker ??= this.start(module);
    this.worker.postMessage(job.request);
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.finish({ failure: { message: NOT_LOADED } }, true);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if (!("progress" in data)) {
        this.bytes = data.bytes;
        return this.finish(data, data.spent);
      }
      // Whoever is in line waits for this work too.
      for (const job of [this.running, ...this.waiting]) job?.onProgress?.(data.progress);
    };
    // The address of the module has its hash.
    worker.postMessage({ module, key: this.rules && moduleUrl + this.rules } satisfies Start);
    return worker;
  }

  private finish(outcome: Outcome<unknown>, isSpent: boolean): void {
    if (isSpent) {
      this.worker?.terminate();
      this.worker = undefined;
    }
    this.running?.settle(outcome);
    this.running = undefined;
    void this.next();
  }
}

/** A solve for the advice never holds up a move, and neither holds up a form. */
export const engines = {
  quick: new Engine(),
  moves: new Engine({ caches: true }),
  advice: new Engine({ caches: true }),
};
