// Joining a game that is under way: whose turn it is, and in a race the scores.

import { useState } from "preact/hooks";

import type { Move } from "../data/schemas";
import type { View } from "../engine/protocol";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { SelectField, TextField } from "../ui/fields";
import { wholeNumber } from "../ui/words";
import type { Attempt } from "./PointsDialog";

/** Each field's label and its value now: the scores, and then the turn. */
function fieldsOf({ frames, names }: View): [string, number][] {
  const frame = frames.at(-1);
  const board = frame?.scene.board;
  if (!frame || board?.kind !== "race") return [];
  const label = (seat: number) => (names[seat] === "You" ? "Your score" : `${names[seat]}'s score`);
  const scores = frame.scores.map((score, seat): [string, number] => [label(seat), score]);
  const strikes: [string, number][] = board.strikes === null ? [] : [["Strikes", board.strikes]];
  return [...scores, ["Turn total", board.total], ["Dice to throw", board.dice], ...strikes];
}

export function PositionDialog({ view, onAttempt, onClose }: { view: View; onAttempt: Attempt; onClose: () => void }) {
  const fields = fieldsOf(view);
  const [typed, setTyped] = useState(fields.map(([, value]) => String(value)));
  const [mover, setMover] = useState(view.frames.at(-1)?.seat ?? 0);
  const [problem, setProblem] = useState<string>();

  function moveOf(numbers: number[]): Move {
    if (fields.length === 0) return { arrange: { boards: [], current: mover } };
    const scores = numbers.slice(0, view.names.length);
    const [total, dice, strikes] = numbers.slice(scores.length);
    return { arrange: { boards: [{ scores, mover, total, dice, strikes }], current: 0 } };
  }

  async function apply(): Promise<void> {
    const numbers = typed.map(wholeNumber);
    const wrong = fields[numbers.indexOf(undefined)];
    const refusal = wrong ? `${wrong[0]} needs a whole number` : await onAttempt(moveOf(numbers as number[]));
    if (refusal) setProblem(refusal);
    else onClose();
  }

  const actions = (
    <>
      {problem && <Problem message={problem} />}
      <button type="submit" class="primary">
        Set position
      </button>
    </>
  );
  return (
    <Dialog title="Set the position" onClose={onClose} onSubmit={() => void apply()} actions={actions}>
      <SelectField label="Whose turn" value={String(mover)} onChange={(seat) => setMover(Number(seat))}>
        {view.names.map((name, seat) => (
          <option value={seat}>{name}</option>
        ))}
      </SelectField>
      <div class="fields">
        {fields.map(([label], place) => (
          <TextField
            label={label}
            isNumber
            value={typed[place] ?? ""}
            onChange={(value) => setTyped(typed.with(place, value))}
          />
        ))}
      </div>
      <p class="note">
        {fields.length > 0 ? "The sheet starts again from these scores." : "Each player's board is set on the sheet."}
      </p>
    </Dialog>
  );
}
