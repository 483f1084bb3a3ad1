// A worker's whole memory, kept once it has solved a game. The same module can go on from it, whatever the game's family.
// Any of this may fail or be thrown away, and the game is then solved again.

import { createStore, delMany, entries, get, set } from "idb-keyval";

const MOST_KEPT = 4;
const MOST_BYTES = 300 << 20;
const PAGE_BYTES = 1 << 16;
/** Storage can stay locked, as by a worker that was ended while it wrote. */
const PATIENCE_MS = 2000;

interface Snapshot {
  memory: Blob;
  time: number;
}

const store = createStore("sim-solved", "snapshots");

function unlessStuck<T>(work: Promise<T>): Promise<T | undefined> {
  return Promise.race([work, new Promise<undefined>((giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
}

/** It says whether there was one. */
export async function recall(key: string, memory: WebAssembly.Memory): Promise<boolean> {
  try {
    const snapshot = await unlessStuck(get<Snapshot>(key, store));
    const bytes = await snapshot?.memory.arrayBuffer();
    if (!bytes) return false;
    memory.grow((bytes.byteLength - memory.buffer.byteLength) / PAGE_BYTES);
    new Uint8Array(memory.buffer).set(new Uint8Array(bytes));
    return true;
  } catch {
    return false;
  }
}

export async function keep(key: string, memory: WebAssembly.Memory): Promise<void> {
  if (memory.buffer.byteLength > MOST_BYTES) return;
  try {
    await unlessStuck(add(key, { memory: new Blob([memory.buffer]), time: Date.now() }));
  } catch {
    // There is no room, or no storage.
  }
}

async function add(key: string, snapshot: Snapshot): Promise<void> {
  const others = (await entries<string, Snapshot>(store)).sort(([, a], [, b]) => b.time - a.time);
  const oldest = others.slice(MOST_KEPT - 1).map(([key]) => key);
  await delMany(oldest, store);
  await set(key, snapshot, store);
}
