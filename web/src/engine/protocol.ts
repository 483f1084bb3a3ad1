// What the page and its worker say to each other. The types of requests and answers come from `web/engine`.

import type { Answered, Asked, Failure } from "./wasm/sim_web";

export type * from "./wasm/sim_web";

type Requests = Asked | { ask: "decode"; bytes: Uint8Array };
type Answers = Answered | { ask: "decode"; answer: string };
type AnswerTo = { [Answer in Answers as Answer["ask"]]: Answer["answer"] };

export type Ask = Requests["ask"];
export type Request<A extends Ask = Ask> = { ask: A } & Extract<Requests, { ask: A }>;
export type Answer<A extends Ask> = AnswerTo[A];

export interface Progress {
  task: string;
  share?: number;
}

/** A worker's first message. With a `key`, it keeps a game that it solves, and starts from any that was kept. */
export interface Start {
  module: WebAssembly.Module;
  key?: string;
}

/** From the worker. After a crash, or once its memory has grown large, it is `spent`. */
export type Reply =
  { progress: Progress } | ({ spent: boolean; bytes: number } & ({ answer: unknown } | { failure: Failure }));
