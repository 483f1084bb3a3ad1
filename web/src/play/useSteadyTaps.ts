// After a move, other buttons lie under the finger. So no tap counts until the player has had time to see them.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { View } from "../engine/protocol";

const TIME_TO_SEE_MS = 350;

export function useSteadyTaps(view: View, isCurrent: boolean, isSettled: boolean) {
  const ref = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState<{ view: View; isSettled: boolean }>();
  const isSeen = isCurrent && seen?.view === view && seen.isSettled === isSettled;
  // A program may take its dice one by one, and a player taps them in as one throw.
  const board = view.frames.at(-1)?.scene.board;
  const isInMidThrow = isCurrent && board?.kind === "program" && board.is_in_mid_throw;

  useEffect(() => {
    const timer = setTimeout(() => setSeen({ view, isSettled }), TIME_TO_SEE_MS);
    return () => clearTimeout(timer);
  }, [view, isSettled]);

  // A button goes away once it is pressed, so the keyboard's focus moves on to the next thing to press.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (focused !== document.body && focused?.tagName !== "MAIN" && !focused?.matches(".stage :disabled")) return;
    const first = (selector: string) => ref.current?.querySelector<HTMLElement>(`${selector} button:enabled`);
    (first(":is(.actions, .ending)") ?? first(""))?.focus({ preventScroll: true });
  });

  /** A press of a key has no count of clicks. */
  function onClickCapture(event: MouseEvent): void {
    if (!isSeen && !isInMidThrow && event.detail > 0) event.stopPropagation();
  }

  return { ref, onClickCapture, "aria-busy": !isCurrent, "data-seen": isSeen };
}
