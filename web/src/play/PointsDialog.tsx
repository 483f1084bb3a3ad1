// Points that are typed in: a turn that is banked without its dice, or an entry of the sheet that is mended.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import type { Move } from "../data/schemas";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { TextField } from "../ui/fields";
import { wholeNumber } from "../ui/words";

/** Makes a move, or gives the reason why the rules refuse it. */
export type Attempt = (move: Move) => Promise<string | undefined>;

interface Props {
  title: string;
  label: string;
  points?: number | null;
  moveFor: (points: number) => Move;
  onAttempt: Attempt;
  onClose: () => void;
  children?: ComponentChildren;
}

export function PointsDialog({ title, label, points, moveFor, onAttempt, onClose, children }: Props) {
  const [typed, setTyped] = useState(String(points ?? ""));
  const [problem, setProblem] = useState<string>();
  const [isSaving, setSaving] = useState(false);

  async function save(): Promise<void> {
    const points = wholeNumber(typed);
    if (points === undefined || points < 0) return setProblem("Type the points as a whole number, or 0 for none.");
    if (isSaving) return;
    setSaving(true);
    const refusal = await onAttempt(moveFor(points));
    if (!refusal) return onClose();
    setProblem(refusal);
    setSaving(false);
  }

  const actions = (
    <>
      {children}
      <button type="submit" class="primary">
        Write it down
      </button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} onSubmit={() => void save()} actions={actions}>
      <TextField label={label} isNumber takesFocus value={typed} onChange={setTyped} />
      {problem && <Problem message={problem} />}
    </Dialog>
  );
}
