import { useState } from "preact/hooks";

import { writeLink } from "../data/link";
import type { Link } from "../data/schemas";
import { type GameRoute, address } from "../route";
import { Problem } from "./Problem";

export function Copy({ label, text }: { label: string; text: string }) {
  const [result, setResult] = useState<{ text: string; isCopied: boolean }>();
  // A page that is not served securely has no clipboard.
  const copy = async () => navigator.clipboard.writeText(text);
  const isCopied = result?.text === text ? result.isCopied : undefined;
  return (
    <>
      <button
        type="button"
        aria-live="polite"
        onClick={() => {
          copy().then(
            () => setResult({ text, isCopied: true }),
            () => setResult({ text, isCopied: false }),
          );
        }}
      >
        {isCopied ? "Copied" : label}
      </button>
      {isCopied === false && <input readOnly aria-label="Copy this by hand" value={text} />}
    </>
  );
}

export function CopyLink({ route, content, label = "Copy link" }: { route: GameRoute; content: Link; label?: string }) {
  const [isRefused, setRefused] = useState(false);
  const link = writeLink(content);
  if ("payload" in link) {
    return <Copy label={label} text={new URL(address(route.screen, route.game, link.payload), location.href).href} />;
  }
  return (
    <>
      <button type="button" onClick={() => setRefused(true)}>
        {label}
      </button>
      {isRefused && <Problem message={link.error} />}
    </>
  );
}
