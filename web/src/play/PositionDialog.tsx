// Setting a position directly: to join a game that is under way, or to mend a slip from long ago.

import { useState } from "preact/hooks";

import type { Arrangement, Move } from "../data/schemas";
import { engines } from "../engine/client";
import type { Moment, Scene, View } from "../engine/protocol";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { SelectField, TextField } from "../ui/fields";
import { spoken } from "../ui/words";

/** What has been typed for one board, by the name of its field. */
type Typed = Record<string, string>;

const JOKERS = "jokers";

function typedOf({ board, scores }: Scene): Typed {
  const entries = (pairs: [string | number, number | null][]) =>
    Object.fromEntries(pairs.map(([key, value]) => [key, String(value ?? "")]));
  switch (board.kind) {
    case "tiles":
      return entries(board.open.map((isOpen, place) => [place + 1, isOpen ? 1 : null]));
    case "race":
      return entries([...scores.entries(), ["total", board.total], ["dice", board.dice], ["strikes", board.strikes]]);
    case "card": {
      const jokers = board.sums.filter(({ name }) => name === JOKERS);
      return entries([
        ...board.boxes.map(({ name, points }): [string, number | null] => [`box ${name}`, points]),
        ...jokers.map(({ name, points }): [string, number | null] => [name, points]),
      ]);
    }
  }
}

function number(typed: string | undefined): number | undefined {
  const text = typed?.trim() ?? "";
  if (text === "") return undefined;
  if (!/^-?(\d{1,9}|\d{1,3}(,\d{3}){1,2})$/.test(text)) throw new Error(`“${text}” is not a whole number`);
  return Number(text.replaceAll(",", ""));
}

function amount(typed: string | undefined, most = Infinity): number | undefined {
  const value = number(typed);
  if (value !== undefined && (value < 0 || value > most)) throw new Error(`no game comes to ${value} there`);
  return value;
}

function arrangementOf({ board, scores }: Scene, typed: Typed, mover: number): Arrangement {
  switch (board.kind) {
    case "tiles":
      return { open: board.open.map((_, place) => place + 1).filter((tile) => typed[tile]) };
    case "race": {
      const [total, dice, strikes] = [amount(typed.total), amount(typed.dice, 99), amount(typed.strikes, 99)];
      return { scores: scores.map((_, seat) => number(typed[seat]) ?? board.start), mover, total, dice, strikes };
    }
    case "card": {
      const marks = board.boxes.map(({ name }) => [name, amount(typed[`box ${name}`])] as const);
      const filled = marks.flatMap(([name, points]): [string, number][] =>
        points === undefined ? [] : [[name, points]],
      );
      return { filled, joker_points: amount(typed[JOKERS]) };
    }
  }
}

interface Props {
  moment: Moment;
  view: View;
  names: string[];
  onSet: (move: Move) => void;
  onClose: () => void;
}

export function PositionDialog({ moment, view, names, onSet, onClose }: Props) {
  const [all, setAll] = useState(view.boards.map(typedOf));
  const [seat, setSeat] = useState(view.frames.at(-1)?.seat ?? 0);
  const [problem, setProblem] = useState<string>();
  const current = view.boards.length > 1 ? seat : 0;
  const typed = all[current] ?? {};
  const board = view.boards[current]?.board;
  const set = (key: string | number, value: string) => setAll(all.with(current, { ...typed, [key]: value }));
  const field = (key: string | number, label: string) => (
    <TextField label={label} isNumber value={typed[key] ?? ""} onChange={(value) => set(key, value)} />
  );

  async function apply(): Promise<void> {
    // A board that nobody has touched keeps its throw, and stays finished if it is.
    const boards = view.boards.map((scene, place) => {
      const isTouched = place === current || JSON.stringify(all[place]) !== JSON.stringify(typedOf(scene));
      return isTouched ? arrangementOf(scene, all[place] ?? {}, seat) : null;
    });
    const move = { arrange: { boards, current } };
    const outcome = await engines.quick.ask({ ask: "view", ...moment, moves: [...moment.moves, move] });
    if ("failure" in outcome) setProblem(outcome.failure.message);
    if ("answer" in outcome) onSet(move);
  }

  const actions = (
    <>
      {problem && <Problem message={problem} />}
      <button
        type="button"
        class="primary"
        onClick={() => void apply().catch((error: Error) => setProblem(error.message))}
      >
        Set position
      </button>
    </>
  );
  return (
    <Dialog title="Set the position" onClose={onClose} actions={actions}>
      {names.length > 1 && (
        <SelectField
          label="Whose turn"
          hint={view.boards.length > 1 ? "That player's board is shown below." : undefined}
          value={String(seat)}
          onChange={(seat) => setSeat(Number(seat))}
        >
          {names.map((name, seat) => (
            <option value={seat}>{name}</option>
          ))}
        </SelectField>
      )}
      {board?.kind === "tiles" && (
        <fieldset>
          <legend>Open tiles</legend>
          <div class="toggles">
            {board.open.map((_, place) => (
              <button
                type="button"
                aria-pressed={Boolean(typed[place + 1])}
                onClick={() => set(place + 1, typed[place + 1] ? "" : "1")}
              >
                {place + 1}
              </button>
            ))}
          </div>
        </fieldset>
      )}
      {board?.kind === "race" && (
        <div class="fields">
          {names.map((name, seat) => field(seat, name === "You" ? "Your score" : `${name}'s score`))}
          {field("total", "Turn total")}
          {field("dice", "Dice to throw")}
          {board.strikes !== null && field("strikes", "Strikes")}
        </div>
      )}
      {board?.kind === "card" && (
        <>
          <p class="note">Leave a box blank if it is still open.</p>
          <div class="fields sheet">
            {board.boxes.map(({ name }) => field(`box ${name}`, spoken(name)))}
            {JOKERS in typed && field(JOKERS, "Joker bonuses")}
          </div>
        </>
      )}
    </Dialog>
  );
}
