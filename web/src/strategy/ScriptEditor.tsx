import { useState } from "preact/hooks";

import { strategyOf } from "../data/drafts";
import { add, askToKeep, change, find, replace, unusedName } from "../data/items";
import type { Picked, Strategy } from "../data/schemas";
import type { Description, Failure } from "../engine/protocol";
import { Editor } from "../ui/Editor";
import { SelectField, TextField } from "../ui/fields";

const STARTERS = import.meta.glob<string>("./examples/*.rhai", { query: "?raw", import: "default", eager: true });

export function isScript({ name }: Strategy): boolean {
  return /\.rhai$/i.test(name);
}

function starter(game: Description): string {
  return STARTERS[`./examples/${game.is_program ? "program" : game.function}.rhai`] ?? "";
}

/** Saves a script under a name that is free. */
export function addScript(game: Description, name = "mine.rhai", text = starter(game)): Picked {
  askToKeep();
  return { script: add({ kind: "script", name: unusedName("script", name), text, family: game.family }).id };
}

interface Props {
  game: Description;
  picked: Picked;
  failure?: Failure;
  /** A script that came in a link is saved once it is edited. */
  onSaved: (picked: Picked) => void;
}

export function ScriptEditor({ game, picked, failure, onSaved }: Props) {
  const item = "script" in picked ? find("script", picked.script) : undefined;
  const { name = "", text = "" } = strategyOf(picked) ?? {};
  const examples = [{ name: "a simple start", text: starter(game) }, ...game.strategies.filter((it) => it.text)];
  const [typedName, setTypedName] = useState<string>();

  function write(text: string): void {
    if (item) change(item, { text });
    else onSaved(addScript(game, name, text));
  }

  function showExample(chosen: string): void {
    const example = examples.find(({ name }) => name === chosen)?.text;
    const isUntouched = examples.some((example) => example.text === text);
    if (example && item && !isUntouched) replace(item, { text: example });
    else if (example) write(example);
  }

  function rename(): void {
    const wanted = `${typedName?.trim().replace(/\.rhai$/i, "") || "mine"}.rhai`;
    if (typedName !== undefined && wanted !== name) {
      if (item) change(item, { name: unusedName("script", wanted) });
      else onSaved(addScript(game, wanted, text));
    }
    setTypedName(undefined);
  }

  return (
    <>
      <Editor
        label="Script in Rhai"
        language="rhai"
        text={text}
        failure={failure?.file === name ? failure : undefined}
        onChange={write}
      />
      <div class="row bottom" onFocusOut={rename}>
        <TextField label="Script's name" value={typedName ?? name} maxLength={60} onChange={setTypedName} />
        <SelectField label="Examples" value="" onChange={showExample}>
          <option value="">Start again from…</option>
          {examples.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </SelectField>
      </div>
      <p class="note">Scripts are written in Rhai, and saved as you type.</p>
    </>
  );
}
