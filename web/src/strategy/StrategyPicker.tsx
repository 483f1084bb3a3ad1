import { useState } from "preact/hooks";

import { strategyOf } from "../data/drafts";
import { all } from "../data/items";
import type { Picked } from "../data/schemas";
import type { Description, Failure } from "../engine/protocol";
import { Problem } from "../ui/Problem";
import { SelectField, TextField } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { ScriptEditor, addScript, isScript } from "./ScriptEditor";

const [WRITE, OPEN, FILE] = ["+write", "+open", "+file:"];
const USUAL_NUMBERS: Partial<Record<string, string>> = { "roll-": "5", "lookahead-": "100" };

interface Props {
  label: string;
  game: Description;
  /** What having no strategy is called, if that is allowed. */
  unset?: string;
  takesRange?: boolean;
  value: Picked | undefined;
  failure?: Failure;
  onChange: (picked: Picked | undefined) => void;
  /** For a script that has just been saved, if that calls for more than `onChange`. */
  onSaved?: (before: Picked, after: Picked) => void;
}

/** `hold-at-` for `hold-at-N`, and nothing for a name with no number. */
function stem(name: string): string | undefined {
  return name.endsWith("-N") ? name.slice(0, -1) : undefined;
}

export function StrategyPicker({ label, game, unset, takesRange, value: picked, failure, onChange, onSaved }: Props) {
  const value = strategyOf(picked);
  const [isOpening, setOpening] = useState(false);
  const [problem, setProblem] = useState<string>();
  const isFile = value?.text !== undefined;
  const listed = isFile
    ? undefined
    : game.strategies.find(({ name }) => value?.name === name || value?.name.startsWith(stem(name) ?? "\0"));
  const numbered = listed && stem(listed.name);
  const id = picked && "script" in picked ? picked.script : "";
  const scripts = all("script").filter(({ family }) => family === game.family);
  const files = new Map(scripts.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ id, name }) => [id, name]));
  if (isFile && !files.has(id)) files.set(id, `${value.name}${isScript(value) ? " (not saved)" : ""}`);

  function pick(option: string): void {
    setOpening(option === OPEN);
    setProblem(undefined);
    const start = stem(option);
    if (option === WRITE) onChange(addScript(game));
    else if (option.startsWith(FILE)) onChange(option === FILE ? picked : { script: option.slice(FILE.length) });
    else if (start) onChange({ name: start + (USUAL_NUMBERS[start] ?? (game.lists.keep ? "300" : "20")) });
    else if (option !== OPEN) onChange(option ? { name: option } : undefined);
  }

  function open(name: string, text: string): void {
    if (/\.py$/i.test(name)) return setProblem("This page cannot run Python. Here you can write a strategy in Rhai.");
    setProblem(undefined);
    setOpening(false);
    onChange(isScript({ name }) ? addScript(game, name, text) : { name, text });
  }

  return (
    <div class="stack picker">
      <div class="row">
        <SelectField
          label={label}
          hint={
            isOpening || !listed ? undefined : `${listed.about.replace(/ \(the default.*/, "").replaceAll("`", "")}.`
          }
          value={isOpening ? OPEN : isFile ? FILE + id : (listed?.name ?? value?.name ?? "")}
          onChange={pick}
        >
          {unset && <option value="">{unset}</option>}
          {value && !isFile && !listed && <option value={value.name}>{value.name}</option>}
          {game.strategies.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
          <optgroup label="Your own">
            {[...files].map(([id, name]) => (
              <option value={FILE + id}>{name}</option>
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
      {isOpening && <OpenFile label="Choose a file" onOpen={open} />}
      {problem && <Problem message={problem} />}
      {picked && isFile && !isOpening && isScript(value) && (
        <ScriptEditor
          game={game}
          picked={picked}
          failure={failure}
          onSaved={(saved) => (onSaved ? onSaved(picked, saved) : onChange(saved))}
        />
      )}
    </div>
  );
}
