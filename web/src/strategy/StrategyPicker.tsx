import { useState } from "preact/hooks";

import type { Strategy } from "../data/schemas";
import { load, names } from "../data/store";
import type { Description, Failure } from "../engine/protocol";
import { Problem } from "../ui/Problem";
import { SelectField, TextField } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { ScriptEditor, isScript, newScript } from "./ScriptEditor";

const [WRITE, OPEN, FILE] = ["+write", "+open", "+file:"];
const USUAL_NUMBERS: Partial<Record<string, string>> = { "roll-": "5" };

interface Props {
  label: string;
  game: Description;
  /** What having no strategy is called, if that is allowed. */
  unset?: string;
  takesRange?: boolean;
  value: Strategy | undefined;
  failure?: Failure;
  onChange: (strategy: Strategy | undefined) => void;
}

/** `hold-at-` for `hold-at-N`, and nothing for a name with no number. */
function stem(name: string): string | undefined {
  return name.endsWith("-N") ? name.slice(0, -1) : undefined;
}

export function StrategyPicker({ label, game, unset, takesRange, value, failure, onChange }: Props) {
  const [isOpening, setOpening] = useState(false);
  const [problem, setProblem] = useState<string>();
  const isFile = value?.text !== undefined;
  const listed = isFile
    ? undefined
    : game.strategies.find(({ name }) => value?.name === name || value?.name.startsWith(stem(name) ?? "\0"));
  const numbered = listed && stem(listed.name);
  const scripts = names("script").filter((name) => load("script", name)?.family === game.family);
  const files = [...new Set([...scripts, ...(isFile ? [value.name] : [])])];

  function pick(option: string): void {
    setOpening(option === OPEN);
    setProblem(undefined);
    const name = option.replace(FILE, "");
    const start = stem(option);
    if (option === WRITE) onChange(newScript(game));
    else if (option.startsWith(FILE)) onChange({ name, text: load("script", name)?.text ?? value?.text });
    else if (start) onChange({ name: start + (USUAL_NUMBERS[start] ?? (game.lists.keep ? "300" : "20")) });
    else if (option !== OPEN) onChange(option ? { name } : undefined);
  }

  function open(name: string, text: string): void {
    if (/\.py$/i.test(name))
      return setProblem("A strategy in Python needs the sim program. Here you can write one in Rhai.");
    setProblem(undefined);
    setOpening(false);
    onChange({ name, text });
  }

  return (
    <div class="stack picker">
      <div class="row">
        <SelectField
          label={label}
          hint={isOpening || !listed ? undefined : `${listed.about.replace(/ \(the default.*/, "")}.`}
          value={isOpening ? OPEN : isFile ? FILE + value.name : (listed?.name ?? value?.name ?? "")}
          onChange={pick}
        >
          {unset && <option value="">{unset}</option>}
          {value && !isFile && !listed && <option value={value.name}>{value.name}</option>}
          {game.strategies.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
          <optgroup label="Your own">
            {files.map((name) => (
              <option value={FILE + name}>{name}</option>
            ))}
            <option value={WRITE}>Write a script…</option>
            <option value={OPEN}>Open a table or a script…</option>
          </optgroup>
        </SelectField>
        {numbered && value && !isOpening && (
          <div class="dial">
            <TextField
              label="N"
              hint={takesRange ? "Or 15..25" : undefined}
              isNumber={!takesRange}
              value={value.name.slice(numbered.length)}
              onChange={(number) => onChange({ name: numbered + number.trim() })}
            />
          </div>
        )}
      </div>
      {isOpening && <OpenFile label="Choose a file" accept=".csv,.tsv,.txt,.rhai,.py" onOpen={open} />}
      {problem && <Problem message={problem} />}
      {isFile && !isOpening && isScript(value) && (
        <ScriptEditor game={game} script={value} failure={failure} onChange={onChange} />
      )}
    </div>
  );
}
