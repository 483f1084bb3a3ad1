// A game that is a program: its text, its constants as a form, and the calls that it can make.

import type { Failure } from "../engine/protocol";
import { Editor } from "../ui/Editor";
import { Terms } from "../ui/Terms";
import { TextField } from "../ui/fields";

/** A constant at the top level, on one line. The form writes into the text, so there is only one copy of it. */
const CONSTANT = /^(const\s+(\w+)\s*= ?)([^;\n]*);/gm;

const CALLS: [string, string][] = [
  ["roll(6)", "Throws one die with faces from 1."],
  ["roll([0, 0, 4, 5])", "Throws one die with these faces, which may be any values."],
  ["roll(3, 6)", "Throws three dice, and gives them sorted."],
  ["draw([6, 4, 3])", "Gives 0, 1 or 2 with these weights, as from a cup."],
  ['draw([6, 4], ["green", "red"])', "The same, with names for those who play."],
  ['choose(me, "dice", 1..=6)', "Lets player me, counted from 0, pick from an array or a range."],
  ['ask(me, "hold")', "Asks yes or no. In a game for one, both calls may leave out the player."],
  ["finish(scores)", "Ends the game, with a whole number for each player."],
  ["gain(points)", "In a game for one, adds to the final score."],
  ["say(text)", "Tells the players what has happened."],
  ["sum(a), count(a, item)", "Add up an array, or count an item in it."],
  ["without(a, items), subsets(a)", "Give an array less some items, or every selection from it."],
  ["const PLAYERS = 2;", "Sets the number of players, from 1 to 6."],
  ["const LOW_WINS = true;", "Makes a low score good."],
];

export function ProgramEditor(props: { text: string; failure?: Failure; onChange: (text: string) => void }) {
  const { text, failure, onChange } = props;
  const set = (wanted: string, value: string) =>
    onChange(
      text.replace(CONSTANT, (whole, start: string, name: string) =>
        name === wanted ? `${start}${value.replaceAll(";", "")};` : whole,
      ),
    );
  return (
    <>
      <div class="fields">
        {[...text.matchAll(CONSTANT)].map(([, , name = "", value = ""]) => (
          <TextField key={name} label={name} value={value} onChange={(value) => set(name, value)} />
        ))}
      </div>
      <Editor label="The game in Rhai" language="rhai" text={text} failure={failure} onChange={onChange} />
      <details>
        <summary>The calls</summary>
        <Terms class="calls" pairs={CALLS.map(([call, meaning]) => [<code>{call}</code>, meaning])} />
      </details>
    </>
  );
}
