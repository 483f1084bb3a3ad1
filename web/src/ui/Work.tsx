import { useEffect, useState } from "preact/hooks";

import type { Asked } from "../engine/hooks";
import { Problem } from "./Problem";

/** Shorter work shows nothing, or the page would flicker. */
const NOTICEABLE_MS = 250;

export function Loading() {
  return (
    <div class="loading" role="status">
      <progress aria-label="Loading" />
      Loading the engine…
    </div>
  );
}

/** All that can become of a request, other than its answer. */
export function Work({ asked, note }: { asked: Asked<unknown>; note?: string }) {
  if (asked.failure) return <Problem message={asked.failure.message} />;
  if (asked.isBusy) return <Busy asked={asked} note={note} />;
  if (!asked.isStopped) return null;
  return (
    <div class="work">
      <p role="status">Stopped.</p>
      <button type="button" onClick={asked.retry}>
        Start again
      </button>
    </div>
  );
}

function Busy({ asked: { progress, stop }, note }: { asked: Asked<unknown>; note?: string }) {
  const [isNoticeable, setNoticeable] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setNoticeable(true), NOTICEABLE_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isNoticeable) return null;
  const share = progress?.share;
  return (
    <div class="work">
      <div>
        <p role="status">{note ?? `${progress?.task ?? "Working"}…`}</p>
        {share === undefined ? (
          <progress key="unknown" aria-label="Progress" />
        ) : (
          <progress aria-label="Progress" value={share} />
        )}
      </div>
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}
