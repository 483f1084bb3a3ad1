// Runs the library. Its first message is the compiled module, and each later one a request.

import type { Progress, Reply, Request } from "./protocol";
import { ask, decode, initSync } from "./wasm/sim_web";

const PROGRESS_EVERY_MS = 80;
/** WebAssembly never gives memory back, so past this the worker is replaced. */
const MOST_BYTES = 900 << 20;

let memory: WebAssembly.Memory | undefined;
let task = "";
let reportedAt = 0;

const reply: (reply: Reply) => void = (reply) => postMessage(reply);

function report(progress: Progress): void {
  if (performance.now() - reportedAt < PROGRESS_EVERY_MS && progress.share !== undefined) return;
  reportedAt = performance.now();
  reply({ progress });
}

// The library calls this by name.
Object.assign(globalThis, {
  watcher: {
    begin: (next: string) => report({ task: (task = next) }),
    progress: (share: number) => report({ task, share }),
  },
});

function answer(request: Request): object {
  if ("bytes" in request) return { answer: decode(request.bytes) };
  return JSON.parse(ask(JSON.stringify(request))) as object;
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) {
    memory = initSync({ module: data }).memory;
    return;
  }
  task = "Working";
  try {
    reply({ ...answer(data), spent: (memory?.buffer.byteLength ?? 0) > MOST_BYTES } as Reply);
  } catch (error) {
    const cause = error instanceof RangeError ? "a script nests too deeply" : "it needs more memory than it can have";
    const message = `The engine had to stop, most likely because ${cause}. Try something smaller, or the sim program.`;
    reply({ failure: { message }, spent: true });
  }
};
