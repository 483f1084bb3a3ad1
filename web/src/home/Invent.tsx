// The ways to begin a game of one's own.

import { addRules } from "../data/rules";
import { address, go } from "../route";
import { SelectField } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { spoken } from "../ui/words";
import ownGame from "./own-game.toml?raw";
import ownProgram from "./own-program.rhai?raw";

const SAMPLES = import.meta.glob<string>("../../../games/**/*.rhai", { query: "?raw", import: "default" });

function stem(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.\w+$/, "");
}

function open(name: string, text: string, isProgram: boolean): void {
  go(address("lab", addRules(name, text, isProgram)));
}

export function Invent() {
  const sample = async (path: string) => open(`My ${spoken(stem(path))}`, (await SAMPLES[path]?.()) ?? "", true);
  return (
    <li class="card invitation">
      <h3>Invent a game</h3>
      <p>Write any dice game as a short program. A game that is much like one above needs only a few lines of rules.</p>
      <div class="row">
        <button type="button" class="primary" onClick={() => open("My game", ownProgram, true)}>
          Write a program
        </button>
        <button type="button" onClick={() => open("My game", ownGame, false)}>
          Start from an example
        </button>
        <OpenFile
          label="Open a game file"
          onOpen={(name, text) => open(stem(name), text, /\.rhai(\.txt)?$/i.test(name))}
        />
      </div>
      <SelectField label="Or start from a sample program" value="" onChange={(path) => void sample(path)}>
        <option value="">Choose one…</option>
        {Object.keys(SAMPLES).map((path) => (
          <option value={path}>{spoken(stem(path))}</option>
        ))}
      </SelectField>
    </li>
  );
}
