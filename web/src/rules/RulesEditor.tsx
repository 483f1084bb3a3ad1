// A game's rules, in a form or as its file.

import { useState } from "preact/hooks";

import type { Rules } from "../data/schemas";
import type { Asked } from "../engine/hooks";
import type { Description } from "../engine/protocol";
import type { Part } from "../route";
import { Editor } from "../ui/Editor";
import { Choice } from "../ui/fields";
import { SaveRules } from "./SaveRules";
import { ScoringSheet } from "./ScoringSheet";
import { SettingField } from "./SettingField";

interface Props {
  part: Part;
  rules: Rules;
  described: Asked<Description>;
  /** The last rules that worked. */
  game: Description;
  /** Settings that have a field elsewhere. */
  without?: string[];
  onChange: (rules: Rules) => void;
}

export function RulesEditor({ part, rules, described, game, without = [], onChange }: Props) {
  const [view, setView] = useState<"form" | "file">("form");
  const name = rules.text === undefined ? `My ${game.title}` : rules.name;
  const isAllInTheFile = Object.keys(rules.changes).length === 0;
  return (
    <div class="stack">
      <Choice
        label="How to edit the rules"
        options={[
          ["form", "Form"],
          ["file", "Game file"],
        ]}
        value={view}
        onChange={setView}
      />
      {view === "file" ? (
        <Editor
          label="Game file"
          language="toml"
          text={(isAllInTheFile ? rules.text : undefined) ?? game.file}
          failure={described.failure}
          onChange={(text) => onChange({ name, text, changes: {} })}
        />
      ) : (
        <>
          {game.lists.keep && (
            <ScoringSheet rules={rules} game={game} onChange={(text) => onChange({ ...rules, name, text })} />
          )}
          <div class="fields">
            {game.settings
              .filter((setting) => !without.includes(setting.key))
              .map((setting) => (
                <SettingField key={setting.key} setting={setting} rules={rules} onChange={onChange} />
              ))}
          </div>
        </>
      )}
      {described.answer?.warnings.map((warning) => (
        <p class="warning">{warning}</p>
      ))}
      <SaveRules
        part={part}
        name={name}
        file={described.answer && ((isAllInTheFile && rules.text) || described.answer.file)}
      />
    </div>
  );
}
