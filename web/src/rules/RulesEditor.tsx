// A game's rules, in a form or as its file.

import { useState } from "preact/hooks";

import { changedName } from "../data/rules";
import type { Rules } from "../data/schemas";
import type { Asked } from "../engine/hooks";
import type { Description, Failure } from "../engine/protocol";
import { Editor } from "../ui/Editor";
import { Prose } from "../ui/Prose";
import { Choice, FormFailure } from "../ui/fields";
import { ProgramEditor } from "./ProgramEditor";
import { SaveRules } from "./SaveRules";
import { ScoringSheet } from "./ScoringSheet";
import { SettingField } from "./SettingField";

interface Props {
  /** The game that these are the rules of, as an address names it. */
  of: string;
  rules: Rules;
  described: Asked<Description>;
  /** A fault that a program has shown only as it ran. */
  failure?: Failure;
  /** Settings that have a field elsewhere. */
  without?: string[];
  onChange: (rules: Rules) => void;
  onSaved: (game: string) => void;
}

export function RulesEditor({ of, rules, described, failure, without = [], onChange, onSaved }: Props) {
  /** The last rules that worked. */
  const game = described.latest;
  const [chosenView, setView] = useState<"form" | "file">(described.failure ? "file" : "form");
  const view = game ? chosenView : "file";
  const isProgram = rules.is_program ?? game?.is_program;
  const name = changedName(rules, game?.title);
  const ownText = Object.keys(rules.changes).length === 0 ? rules.text : undefined;
  const text = ownText ?? game?.file ?? rules.text ?? "";
  const write = (text: string) => onChange({ name, text, is_program: isProgram || undefined, changes: {} });

  const keys = game && (
    <FormFailure.Provider value={described.failure && withoutLine(described.failure)}>
      {game.lists.keep && (
        <ScoringSheet rules={rules} game={described.answer} onChange={(text) => onChange({ ...rules, name, text })} />
      )}
      <div class="fields">
        {game.settings
          .filter((setting) => !without.includes(setting.key))
          .map((setting) => (
            <SettingField key={setting.key} setting={setting} rules={rules} onChange={onChange} />
          ))}
      </div>
    </FormFailure.Provider>
  );
  return (
    <div class="stack">
      {isProgram ? (
        <ProgramEditor text={text} failure={described.failure ?? failure} onChange={write} />
      ) : (
        <>
          <Choice
            label="How to edit the rules"
            options={[
              ["form", "Form"],
              ["file", "Game file"],
            ]}
            value={view}
            onChange={setView}
          />
          {view === "form" && keys}
          {view === "file" && (
            <Editor label="Game file" language="toml" text={text} failure={described.failure} onChange={write} />
          )}
        </>
      )}
      {described.answer?.warnings.map((warning) => (
        <p class="warning">
          <Prose text={warning} />
        </p>
      ))}
      <SaveRules of={of} name={name} isProgram={isProgram} file={ownText ?? described.answer?.file} onSaved={onSaved} />
    </div>
  );
}

/** A form has no lines. An editor says its own. */
export function withoutLine(failure: Failure): Failure {
  return { ...failure, message: failure.message.replace(/^line \d+: /, "") };
}
