import { useLayoutEffect } from "preact/hooks";

import { Die } from "./Die";

interface Props {
  faces: string[];
  /** It is 0 while no throw can come. The pad stays where it is, so that one tap too many hits nothing. */
  count: number;
  entered: string[];
  onChange: (entered: string[]) => void;
}

/** Where real dice are tapped in. The keyboard's digits work too. */
export function DicePad({ faces, count, entered, onChange }: Props) {
  const hasRoom = entered.length < count;
  useLayoutEffect(() => {
    const type = ({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent) => {
      if (ctrlKey || metaKey || altKey || repeat) return;
      if (target instanceof Element && target.closest("dialog, input")) return;
      if (key === "Backspace" && entered.length > 0) onChange(entered.slice(0, -1));
      if (hasRoom && faces.includes(key) && faces.length < 10) onChange([...entered, key]);
    };
    addEventListener("keydown", type);
    return () => removeEventListener("keydown", type);
  });

  return (
    <section class="keys" aria-label="Enter the throw">
      {faces.map((face) => (
        <button type="button" disabled={!hasRoom} onClick={() => onChange([...entered, face])}>
          <Die face={face} />
        </button>
      ))}
    </section>
  );
}
