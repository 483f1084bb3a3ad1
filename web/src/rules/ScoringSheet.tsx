// A family's own Farkle sheet: the points for each group of dice that may be set aside.

import { useRef, useState } from "preact/hooks";

import type { Rules } from "../data/schemas";
import { engines } from "../engine/client";
import type { Description, Group } from "../engine/protocol";
import { Problem } from "../ui/Problem";
import { TextField } from "../ui/fields";
import { wholeNumber } from "../ui/words";
import { settingOf } from "./description";

const FACES = ["1", "2", "3", "4", "5", "6"];
const NUMBERS = ["", "Each", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"];
const MIXED = new Map([
  ["1 2 3 4 5 6", "Straight, 1 to 6"],
  ["a a b b c c", "Three pairs"],
  ["a a a a b b", "Four and a pair"],
  ["a a a b b b", "Two triples"],
  ["a a a b b", "Full house"],
]);
/** The lines of a sheet for six numbered dice, whether they score or not. */
const USUAL = [
  "1",
  "5",
  ...FACES.map((face) => alike(face, 3)),
  ...[4, 5, 6].map((count) => alike("a", count)),
  ...MIXED.keys(),
];

function alike(face: string, count: number): string {
  return Array<string>(count).fill(face).join(" ");
}

export function groupName(pattern: string): string {
  const [face = "", ...others] = pattern.split(" ");
  const count = NUMBERS[others.length + 1];
  if (others.some((other) => other !== face) || !count) return MIXED.get(pattern) ?? pattern;
  if (face === "a") return `${count} of a kind`;
  return `${count} ${face}${others.length > 0 ? "s" : ""}`;
}

/** Typed points by pattern. A line that is blank does not score. */
type Sheet = Map<string, string>;

function sheetOf(game: Description): Sheet {
  const hasSixDice = settingOf(game, "dice")?.value === "6";
  const usual = hasSixDice && game.faces.join() === FACES.join() ? USUAL : [];
  const sheet: Sheet = new Map(usual.map((pattern) => [pattern, ""]));
  for (const group of game.lists.keep ?? []) {
    const pattern = String(group.with)
      .trim()
      .split(/[\s,]+/)
      .join(" ");
    sheet.set(pattern, String(Math.max(Number(group.points), Number(sheet.get(pattern) ?? 0))));
  }
  return sheet;
}

/** What is no number goes on as it was typed, for the library to refuse. */
function groupsOf(sheet: Sheet): Group[] {
  const filled = [...sheet].filter(([, points]) => !/^\s*0*\s*$/.test(points));
  return filled.map(([pattern, points]) => ({ with: pattern, points: wholeNumber(points) ?? points.trim() }));
}

/** Each die past the third doubles the triple's points. */
function doubling(sheet: Sheet): Sheet {
  const doubled = new Map(sheet);
  for (const face of FACES) {
    const triple = Number(sheet.get(alike(face, 3))?.replaceAll(",", ""));
    for (const count of triple ? [4, 5, 6] : []) {
      doubled.set(alike("a", count), "").set(alike(face, count), String(triple * 2 ** (count - 3)));
    }
  }
  return doubled;
}

/** A sheet may be half typed, so it is always written into the rules that it was read from. */
interface Reading {
  rules: Rules;
  sheet: Sheet;
  faces: number;
  /** The text of the rules that has this sheet. */
  text?: string;
}

/** `game` is missing while these rules have a fault, or have yet to be read. */
export function ScoringSheet(props: { rules: Rules; game?: Description; onChange: (text: string) => void }) {
  const [reading, setReading] = useState<Reading>();
  const [pattern, setPattern] = useState("");
  const [problem, setProblem] = useState<string>();
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;

  if (!reading || reading.text !== props.rules.text) {
    const { rules, game } = props;
    if (game)
      setReading({
        rules: { ...rules, changes: {} },
        sheet: sheetOf(game),
        text: rules.text,
        faces: game.faces.length,
      });
    return null;
  }
  const { rules, sheet, faces } = reading;
  const update = (changes: Partial<Reading>) => setReading((reading) => reading && { ...reading, ...changes });

  async function change(next: Sheet): Promise<void> {
    update({ sheet: next });
    const outcome = await engines.quick.ask({ ask: "with_list", rules, key: "keep", items: groupsOf(next) });
    setProblem("failure" in outcome ? outcome.failure.message : undefined);
    if (!("answer" in outcome)) return;
    onChange.current(outcome.answer);
    update({ text: outcome.answer });
  }

  function addLine(): void {
    const words = /^\d+$/.test(pattern.trim()) && faces < 10 ? [...pattern.trim()] : pattern.trim().split(/[\s,]+/);
    const added = words.join(" ");
    if (added && !sheet.has(added)) update({ sheet: new Map(sheet).set(added, "") });
    setPattern("");
  }

  return (
    <fieldset class="stack">
      <legend>Scoring sheet</legend>
      <p class="note">Leave a line blank if those dice do not score.</p>
      <div class="fields sheet">
        {[...sheet].map(([dice, points]) => (
          <TextField
            key={dice}
            label={groupName(dice)}
            value={points}
            isNumber
            hint={wholeNumber(points || "0") === undefined ? "Not a whole number" : undefined}
            onChange={(typed) => void change(new Map(sheet).set(dice, typed))}
          />
        ))}
      </div>
      {sheet.has("a a a a") && (
        <button type="button" onClick={() => void change(doubling(sheet))}>
          Double a triple for each further die
        </button>
      )}
      <div class="row bottom">
        <TextField label="Other dice that score" placeholder="2 3 4 5 6" value={pattern} onChange={setPattern} />
        <button type="button" onClick={addLine}>
          Add a line
        </button>
      </div>
      {problem && <Problem message={problem} />}
    </fieldset>
  );
}
