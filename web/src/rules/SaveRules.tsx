import { useState } from "preact/hooks";

import { replace, unusedName } from "../data/items";
import { addRules, ownRules } from "../data/rules";
import { TextField } from "../ui/fields";
import { download } from "../ui/files";

interface Props {
  of: string;
  name: string;
  isProgram?: boolean;
  /** It is missing while the form has a fault. */
  file?: string;
  onSaved: (game: string) => void;
}

/** Only a button that names them replaces saved rules, and what they were goes into the bin. */
export function SaveRules({ of, name, isProgram, file, onSaved }: Props) {
  const [typed, setTyped] = useState<string>();
  const own = ownRules(of);
  const offered = unusedName("rules", name);
  const chosen = (typed ?? offered).trim();

  function saveAsNew(text: string): void {
    setTyped(undefined);
    onSaved(addRules(chosen, text, isProgram));
  }

  function saveChanges(text: string): void {
    if (own) replace(own, { text });
    onSaved(of);
  }

  return (
    <>
      {own && file && file !== own.text && (
        <button type="button" onClick={() => saveChanges(file)}>
          Save changes to {own.name}
        </button>
      )}
      {own && file === own.text && <p class="note">These rules are saved as {own.name}.</p>}
      <div class="row bottom">
        <TextField label="Name for a new game" value={typed ?? offered} maxLength={60} onChange={setTyped} />
        <button type="button" disabled={!file || !chosen} onClick={() => file && saveAsNew(file)}>
          Save as my game
        </button>
        <button
          type="button"
          disabled={!file}
          onClick={() => file && download(`${typed ?? name}.${isProgram ? "rhai" : "toml"}`, file)}
        >
          Download
        </button>
      </div>
    </>
  );
}
