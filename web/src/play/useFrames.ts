// Shows what follows a move one frame at a time, so that a person can follow the computer's turn.

import { useEffect, useState } from "preact/hooks";

import type { Frame, Happening, View } from "../engine/protocol";

/** How long each kind of event stays on the table, in milliseconds. */
const PAUSES: Record<Happening, number> = { bust: 1100, throw: 600, choice: 400, gain: 400, no_gain: 400 };

function pause({ event }: Frame): number {
  return event ? PAUSES[event] : 120;
}

function movesOf(view: View): number {
  return view.frames.at(-1)?.moves ?? 0;
}

/** The frames up to the one that is shown. After an undo or a reload, that is the last at once. */
export function useFrames(view: View, isPaced: boolean): { frames: Frame[]; isSettled: boolean; skip: () => void } {
  const [shown, setShown] = useState({ view, count: view.frames.length });
  let { count } = shown;
  if (shown.view !== view) {
    const isOnward = movesOf(view) === movesOf(shown.view) + 1;
    const isStill = !isPaced || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const firstNew = view.frames.findIndex(({ moves }) => moves === movesOf(view));
    count = isOnward && !isStill ? firstNew + 1 : view.frames.length;
    setShown({ view, count });
  }

  useEffect(() => {
    const frame = view.frames[count - 1];
    if (!frame || count >= view.frames.length) return;
    const timer = setTimeout(() => setShown({ view, count: count + 1 }), pause(frame));
    return () => clearTimeout(timer);
  }, [view, count]);

  return {
    frames: view.frames.slice(0, count),
    isSettled: count >= view.frames.length,
    skip: () => setShown({ view, count: view.frames.length }),
  };
}
