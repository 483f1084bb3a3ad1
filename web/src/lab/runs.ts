// Every run has an address. One that is too large for a link has it only until the page is loaded again.

import { freshId } from "../data/items";
import { writeLink } from "../data/link";
import type { Experiment } from "../data/schemas";

const MARK = "!";

const unlinked = new Map<string, Experiment>();

export function payloadOf(experiment: Experiment): string {
  const link = writeLink({ experiment });
  if ("payload" in link) return link.payload;
  const payload = MARK + freshId();
  unlinked.set(payload, experiment);
  return payload;
}

export function isUnlinked(payload: string): boolean {
  return payload.startsWith(MARK);
}

export function unlinkedRun(payload = ""): Experiment | undefined {
  return unlinked.get(payload);
}
