// The page's side of a worker. Requests wait in line, and stopping one ends the worker.

import type { Answer, Ask, Failure, Progress, Reply, Request } from "./protocol";
import moduleUrl from "./wasm/sim_web_bg.wasm?url";

export type Outcome<T> = { answer: T } | { failure: Failure } | { stopped: true };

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

export class Engine {
  private worker: Worker | undefined;
  private running: Job | undefined;
  private waiting: Job[] = [];

  /** Unless it `abandons` work that nobody waits for, it finishes that, since a solved game is wanted again. */
  constructor(private readonly abandons = false) {}

  ask<A extends Ask>(
    request: Request<A>,
    options: { signal?: AbortSignal; onProgress?: (progress: Progress) => void } = {},
  ): Promise<Outcome<Answer<A>>> {
    return new Promise((settle) => {
      const job: Job = { request, settle: settle as Job["settle"], onProgress: options.onProgress };
      options.signal?.addEventListener("abort", () => this.withdraw(job));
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
    if (job === this.running && this.abandons) this.finish({ stopped: true }, true);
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
      if (!("progress" in data)) return this.finish(data, data.spent);
      // Whoever is in line waits for this work too.
      for (const job of [this.running, ...this.waiting]) job?.onProgress?.(data.progress);
    };
    worker.postMessage(module);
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

/** Three workers, so that a long solve never holds up a form or a game. */
export const engines = { quick: new Engine(), game: new Engine(), lab: new Engine(true) };
