// Runs the library. Its first message starts it, and each later one is a request.

import { keep, recall } from "./cache";
import type { Progress, Reply, Request, Start } from "./protocol";
import { ask, decode, has_solved, initSync, is_sound } from "./wasm/sim_web";

const PROGRESS_EVERY_MS = 80;
/** A task that has taken this long, and is no more than half done, is worth sharing. A solve is then worth keeping. */
const SLOW_MS = 250;
/** WebAssembly never gives memory back, so past this the worker is replaced. */
const MOST_BYTES = 900 << 20;

const UNSOUND =
  "This browser does not run the engine rightly, so its figures would be wrong. Update it, or try another.";
const TOO_DEEP = "The engine had to stop, since a script nests too deeply for this browser.";
const TOO_LARGE = "The engine had to stop, since this is too large for the memory of this device. Try a smaller game.";

let memory: WebAssembly.Memory;
let isSound = false;
/** Under which its memory is yet to be kept. */
let cacheKey: string | undefined;
let task = { name: "", began: 0 };
let reportedAt = 0;
let inHand = Promise.resolve();

const reply: (reply: Reply) => void = (reply) => postMessage(reply);

function report(progress: Progress): void {
  if (performance.now() - reportedAt < PROGRESS_EVERY_MS && progress.share !== undefined) return;
  reportedAt = performance.now();
  reply({ progress });
}

// The library calls this by name.
Object.assign(globalThis, {
  watcher: {
    begin(name: string): void {
      task = { name, began: performance.now() };
      report({ task: name });
    },
    progress(share: number): boolean {
      report({ task: task.name, share });
      return share <= 0.5 && performance.now() - task.began > SLOW_MS;
    },
  },
});

async function start({ module, key }: Start): Promise<void> {
  memory = initSync({ module }).memory;
  if (key !== undefined && (await recall(key, memory))) isSound = true;
  else [isSound, cacheKey] = [is_sound(), key];
}

function answer(request: Request): object {
  if (!isSound) return { failure: { message: UNSOUND } };
  if ("bytes" in request) return { answer: decode(request.bytes) };
  return JSON.parse(ask(JSON.stringify(request))) as object;
}

async function serve(request: Request): Promise<void> {
  const began = performance.now();
  task = { name: "Working", began };
  try {
    const hadSolved = has_solved();
    const answered = answer(request);
    const bytes = memory.buffer.byteLength;
    reply({ ...answered, bytes, spent: bytes > MOST_BYTES } as Reply);
    if (cacheKey === undefined || hadSolved || !has_solved() || performance.now() - began < SLOW_MS) return;
    await keep(cacheKey, memory);
  } catch (error) {
    // Firefox has a name of its own for a stack overflow.
    const isTooDeep = error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
    reply({ failure: { message: isTooDeep ? TOO_DEEP : TOO_LARGE }, bytes: 0, spent: true });
  }
}

onmessage = ({ data }: MessageEvent<Start | Request>) => {
  inHand = inHand.then(() => ("module" in data ? start(data) : serve(data)));
};
