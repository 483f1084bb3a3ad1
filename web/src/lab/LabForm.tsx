import { repicked } from "../data/drafts";
import type { Draft, Picked } from "../data/schemas";
import type { Description, Failure } from "../engine/protocol";
import { StrategyPicker } from "../strategy/StrategyPicker";
import { CheckField, Choice, SelectField, TextField } from "../ui/fields";
import { Variables } from "./Variables";
import { STUDIES, extrasOf, fieldsOf, usualVariable } from "./studies";

const USUAL = "Default";

interface Props {
  draft: Draft;
  game: Description;
  failure?: Failure;
  onChange: (draft: Draft) => void;
}

/** The fields of the study that is chosen. */
export function LabForm({ draft, game, failure, onChange }: Props) {
  const fields = fieldsOf(draft, game);
  const extras = extrasOf(draft, game);
  const change = (changes: Partial<Draft>) => onChange({ ...draft, ...changes });
  const field = (name: "columns" | "size" | "games" | "seed" | "max_turns") => ({
    name,
    value: draft[name] ?? "",
    onChange: (typed: string) => change({ [name]: typed }),
  });
  const setStrategy = (place: number, strategy: Picked | undefined) =>
    change({ strategies: draft.strategies.toSpliced(place, 1, ...(strategy ? [strategy] : [])) });
  const onSaved = (before: Picked, after: Picked) => onChange(repicked(draft, before, after));
  const picker = { game, failure, onSaved };
  const isField = fields.includes("strategies");
  const studies = Object.entries(STUDIES).filter(([study]) => study !== "card" || game.has_cards);

  return (
    <>
      <div class="studies">
        <Choice
          label="Study"
          options={studies.map(([study, { name }]) => [study as Draft["study"], name])}
          value={draft.study}
          onChange={(study) => change({ study })}
        />
        <p class="question">{STUDIES[draft.study].question}</p>
      </div>

      {fields.includes("vary") && (
        <Variables game={game} value={draft.vary ?? [usualVariable(game)]} onChange={(vary) => change({ vary })} />
      )}
      {fields.includes("strategy") && (
        <StrategyPicker
          {...picker}
          label="Strategy"
          unset={USUAL}
          value={draft.strategies[0]}
          onChange={(strategy) => setStrategy(0, strategy)}
        />
      )}
      {isField &&
        [...draft.strategies, undefined].map((strategy, place) => (
          <StrategyPicker
            {...picker}
            key={place}
            takesRange
            label={`Strategy ${place + 1}`}
            unset={strategy ? "Remove this one" : place === 0 ? "The built-in strategies" : "Add another…"}
            value={strategy}
            onChange={(strategy) => setStrategy(place, strategy)}
          />
        ))}
      {fields.includes("opponent") && (
        <StrategyPicker
          {...picker}
          label="Opponent"
          unset={isField ? "Each plays all the others" : USUAL}
          value={draft.opponent}
          onChange={(opponent) => change({ opponent })}
        />
      )}
      {extras.fallback && (
        <StrategyPicker
          {...picker}
          label="Fallback"
          unset="None: yours has every answer"
          value={draft.fallback}
          onChange={(fallback) => change({ fallback })}
        />
      )}
      {extras.columns && (
        <TextField
          label="Columns"
          hint="Only if the table's headings are unclear."
          placeholder="score=a,opponent=b,total=c,roll=d"
          {...field("columns")}
        />
      )}
      {fields.includes("size") && (
        <TextField
          label="Size"
          hint={game.is_program ? "The most rules for each question." : "The most ranges of each score."}
          placeholder="4"
          isNumber
          {...field("size")}
        />
      )}
      {fields.includes("exact") && (
        <CheckField
          label="Exact figures only, with no games played"
          value={draft.exact ?? false}
          onChange={(exact) => change({ exact })}
        />
      )}
      {fields.includes("games") && !(isField && draft.exact) && (
        <div class="fields">
          <TextField label="Games" placeholder="Default" isNumber {...field("games")} />
          <TextField label="Seed" placeholder="1" isNumber {...field("seed")} />
        </div>
      )}

      {(extras.maxTurns || extras.asWritten) && (
        <details open={Boolean(draft.max_turns || draft.as_written || failure?.key === "max_turns") || undefined}>
          <summary>More settings</summary>
          <div class="fields">
            {extras.maxTurns && (
              <TextField
                label="Max turns"
                hint="A longer game is given up."
                placeholder="1,000,000"
                isNumber
                {...field("max_turns")}
              />
            )}
            {extras.asWritten && (
              <SelectField
                label="As written"
                hint="With false, a script is held for once it has the goal."
                value={draft.as_written ?? ""}
                onChange={(as_written) => change({ as_written })}
              >
                <option value="">{USUAL}</option>
                <option>true</option>
                <option>false</option>
              </SelectField>
            )}
          </div>
        </details>
      )}
    </>
  );
}
