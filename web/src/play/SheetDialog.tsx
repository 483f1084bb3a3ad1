// The score sheet, with a column for each player. At the table, a tap on an entry mends it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import type { Move } from "../data/schemas";
import type { Scene, View } from "../engine/protocol";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { grouped, spoken } from "../ui/words";
import { type Attempt, PointsDialog } from "./PointsDialog";
import { JOKERS, written } from "./savedGames";

interface Cell {
  shown: string;
  /** What a tap does: it asks for points, or makes a move at once. */
  edit?: Edit;
  toggle?: Move;
}

interface Edit {
  points: number | null;
  moveFor: (points: number) => Move;
  clear?: Move;
}

interface Row {
  name: string;
  cells: (Cell | undefined)[];
  isSum?: boolean;
}

interface Props {
  view: View;
  /** There is none where the seed has thrown the dice. */
  onAttempt?: Attempt;
  onSet: () => void;
  onClose: () => void;
}

export function SheetDialog({ view, onAttempt, onSet, onClose }: Props) {
  const [editing, setEditing] = useState<Edit & { title: string; label: string }>();
  const [problem, setProblem] = useState<string>();
  const attempt = async (move: Move) => setProblem(await onAttempt?.(move));

  if (editing && onAttempt) {
    const back = () => setEditing(undefined);
    const { clear } = editing;
    return (
      <PointsDialog {...editing} onAttempt={onAttempt} onClose={back}>
        {clear && (
          <button type="button" onClick={() => void attempt(clear).then(back)}>
            Open the box again
          </button>
        )}
      </PointsDialog>
    );
  }

  function content(row: Row, { shown, edit, toggle }: Cell, seat: number): ComponentChildren {
    if (!onAttempt || !(edit ?? toggle)) return shown;
    const name = view.names[seat] ?? "";
    const act = () => (edit ? setEditing({ ...edit, title: row.name, label: name }) : toggle && void attempt(toggle));
    return (
      <button type="button" aria-label={`${name}, ${row.name}: ${shown || "open"}`} onClick={act}>
        {shown}
      </button>
    );
  }

  const total = {
    name: "Total",
    isSum: true,
    cells: view.frames.at(-1)?.scores.map((it) => ({ shown: grouped(it) })) ?? [],
  };
  const actions = onAttempt && (
    <>
      {problem && <Problem message={problem} />}
      <p class="note">Tap an entry to mend it.</p>
      <button type="button" onClick={onSet}>
        Set position
      </button>
    </>
  );
  return (
    <Dialog title="Score sheet" onClose={onClose} actions={actions}>
      <table class="score-sheet">
        <thead>
          <tr>
            <td />
            {view.names.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rowsOf(view), total].map((row: Row) => (
            <tr class={row.isSum ? "sum" : ""}>
              <th scope="row">{row.name}</th>
              {view.names.map((_, seat) => (
                <td>{row.cells[seat] && content(row, row.cells[seat], seat)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}

function rowsOf(view: View): Row[] {
  const board = view.boards[0]?.board;
  if (board?.kind === "tiles") {
    return board.open.map((_, place) => ({
      name: `Tile ${place + 1}`,
      cells: view.boards.map((scene, seat) => tile(scene, seat, place + 1)),
    }));
  }
  if (board?.kind !== "card") return rounds(view);
  const sums = board.sums.slice(0, -1);
  const lines = [true, false].flatMap((isUpper) => [...board.boxes, ...sums].filter((it) => it.is_upper === isUpper));
  return lines.map((line) => ({
    name: spoken(line.name),
    isSum: sums.includes(line),
    cells: view.boards.map((scene, seat) => (sums.includes(line) ? sum : box)(scene, seat, line.name)),
  }));
}

function rounds({ sheet: { before, entries } }: View): Row[] {
  const rows: Row[] = [];
  entries.forEach(({ seat, gain, is_wipe }, place) => {
    if (seat <= (entries[place - 1]?.seat ?? Infinity)) rows.push({ name: `Round ${rows.length + 1}`, cells: [] });
    const edit = { points: Math.max(gain, 0), moveFor: (gain: number) => ({ rewrite: place, gain }) };
    const { cells = [] } = rows.at(-1) ?? {};
    cells[seat] = { shown: is_wipe ? `Wiped ${grouped(-gain || 0)}` : grouped(gain), edit };
  });
  const start = { name: "Start", isSum: true, cells: before.map((score) => ({ shown: grouped(score) })) };
  return before.some((score) => score !== 0) ? [start, ...rows] : rows;
}

function tile(scene: Scene, board: number, number: number): Cell {
  const { open = [] } = written(scene);
  const isOpen = open.includes(number);
  const toggled = isOpen ? open.filter((other) => other !== number) : [...open, number];
  return { shown: isOpen ? String(number) : "shut", toggle: { correct: { open: toggled }, board } };
}

function box(scene: Scene, board: number, name: string): Cell {
  const card = written(scene);
  const points = card.filled?.find(([box]) => box === name)?.[1] ?? null;
  const others = card.filled?.filter(([box]) => box !== name) ?? [];
  const moveFor = (points: number): Move => ({ correct: { ...card, filled: [...others, [name, points]] }, board });
  const clear = points === null ? undefined : { correct: { ...card, filled: others }, board };
  return { shown: points === null ? "" : grouped(points), edit: { points, moveFor, clear } };
}

function sum(scene: Scene, board: number, name: string): Cell {
  const points = scene.board.kind === "card" ? (scene.board.sums.find((it) => it.name === name)?.points ?? null) : null;
  const moveFor = (joker_points: number) => ({ correct: { ...written(scene), joker_points }, board });
  return { shown: points === null ? "" : grouped(points), edit: name === JOKERS ? { points, moveFor } : undefined };
}
