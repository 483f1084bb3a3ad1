import { useState } from "preact/hooks";

import { savedId } from "../data/games";
import { load, save } from "../data/store";
import { type Part, address } from "../route";
import { TextField } from "../ui/fields";
import { download } from "../ui/files";

/** `file` is missing while the rules have a fault. */
export function SaveRules({ part, name, file }: { part: Part; name: string; file?: string }) {
  const [typed, setTyped] = useState<string>();
  const [, setSaves] = useState(0);
  const chosen = (typed ?? name).trim();
  const saved = load("game", chosen)?.text;

  function keep(text: string): void {
    if (saved !== undefined && chosen !== name && !confirm(`Replace your saved game ${chosen}?`)) return;
    save("game", chosen, { text });
    setSaves((saves) => saves + 1);
    const [here, there] = [location.hash, address(part, savedId(chosen))];
    if (!`${here}/`.startsWith(`${there}/`)) location.hash = there;
  }

  return (
    <div class="row bottom">
      <TextField label="Name for these rules" value={typed ?? name} maxLength={60} onChange={setTyped} />
      <button type="button" disabled={!file || !chosen || saved === file} onClick={() => file && keep(file)}>
        {file && saved === file ? "Saved" : "Save as my game"}
      </button>
      <button type="button" disabled={!file} onClick={() => file && download(`${chosen}.toml`, file)}>
        Download
      </button>
    </div>
  );
}
