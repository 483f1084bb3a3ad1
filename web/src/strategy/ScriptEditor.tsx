import { unusedName } from "../data/games";
import type { Strategy } from "../data/schemas";
import { load, names, remove, save } from "../data/store";
import type { Description, Failure } from "../engine/protocol";
import { Editor } from "../ui/Editor";
import { SelectField } from "../ui/fields";

const STARTERS = import.meta.glob<string>("./examples/*.rhai", { query: "?raw", import: "default", eager: true });

export function isScript({ name }: Strategy): boolean {
  return /\.rhai$/i.test(name);
}

function starter(game: Description): string {
  return STARTERS[`./examples/${game.function}.rhai`] ?? "";
}

/** Saves a script. One that came from a link or a file never replaces another of its name. */
function saved(game: Description, { name, text: before }: Strategy, text: string): Strategy {
  const stored = load("script", name);
  const own = stored && stored.text !== before ? unusedName(name, names("script")) : name;
  save("script", own, { text, family: game.family });
  return { name: own, text };
}

export function newScript(game: Description): Strategy {
  return saved(game, { name: "mine.rhai" }, starter(game));
}

interface Props {
  game: Description;
  script: Strategy;
  failure?: Failure;
  onChange: (script: Strategy | undefined) => void;
}

export function ScriptEditor({ game, script, failure, onChange }: Props) {
  const examples = [{ name: "a simple start", text: starter(game) }, ...game.strategies.filter((it) => it.text)];

  function showExample(name: string): void {
    const text = examples.find((example) => example.name === name)?.text;
    const isUntouched = examples.some((example) => example.text === script.text);
    if (text) onChange(saved(game, isUntouched ? script : { name: script.name }, text));
  }

  function forget(): void {
    if (!confirm(`Delete ${script.name}?`)) return;
    remove("script", script.name);
    onChange(undefined);
  }

  return (
    <>
      <Editor
        label="Script in Rhai"
        language="rhai"
        text={script.text ?? ""}
        failure={failure?.file === script.name ? failure : undefined}
        onChange={(text) => onChange(saved(game, script, text))}
      />
      <div class="row bottom">
        <SelectField label="Examples" value="" onChange={showExample}>
          <option value="">Start again from…</option>
          {examples.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </SelectField>
        {load("script", script.name)?.text === script.text && (
          <button type="button" class="quiet" onClick={forget}>
            Delete
          </button>
        )}
      </div>
      <p class="note">
        Scripts are written in Rhai, and saved as you type. A strategy in Python needs the sim program.
      </p>
    </>
  );
}
