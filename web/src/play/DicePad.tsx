import { useEffect, useState } from "preact/hooks";

import { dice } from "../ui/words";
import { Die } from "./Die";

interface Props {
  faces: string[];
  count: number;
  prompt: string;
  onThrow: (faces: string[]) => void;
}

/** Where real dice are tapped in. The keyboard's digits work too. */
export function DicePad({ faces, count, prompt, onThrow }: Props) {
  const [entered, setEntered] = useState<string[]>([]);

  function add(face: string): void {
    const all = [...entered, face];
    setEntered(all.length < count ? all : []);
    if (all.length === count) onThrow(all);
  }

  useEffect(() => {
    const type = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      if (ctrlKey || metaKey || altKey || (target instanceof Element && target.closest("dialog, input"))) return;
      if (key === "Backspace") setEntered(entered.slice(0, -1));
      if (faces.includes(key) && faces.length < 10) add(key);
    };
    addEventListener("keydown", type);
    return () => removeEventListener("keydown", type);
  });

  return (
    <section class="pad card" aria-label="Enter the throw">
      <div class="pad-head">
        <p>
          {prompt} <span class="note">{dice(count)}</span>
        </p>
        {count > 1 && (
          <button
            type="button"
            class="quiet"
            disabled={entered.length === 0}
            onClick={() => setEntered(entered.slice(0, -1))}
          >
            Erase
          </button>
        )}
      </div>
      {count > 1 && (
        <div class="slots" aria-live="polite">
          {Array.from({ length: count }, (_, place) => {
            const face = entered[place];
            return face === undefined ? <span class="slot" /> : <Die face={face} />;
          })}
        </div>
      )}
      <div class="keys">
        {faces.map((face) => (
          <button type="button" onClick={() => add(face)}>
            <Die face={face} />
          </button>
        ))}
      </div>
    </section>
  );
}
