import type { Experiment, Strategy } from "../data/schemas";
import { useDescription } from "../engine/hooks";
import type { Description, Failure } from "../engine/protocol";
import { RulesEditor } from "../rules/RulesEditor";
import { StrategyPicker } from "../strategy/StrategyPicker";
import { Problem } from "../ui/Problem";
import { CheckField, Choice, TextField } from "../ui/fields";
import { counted } from "../ui/words";
import { Variables } from "./Variables";
import { STUDIES, fieldsOf, hasTable, runnable, usualVariable } from "./studies";

const USUAL = "Default";

interface Props {
  draft: Experiment;
  game: Description;
  failure?: Failure;
  onChange: (draft: Experiment) => void;
  onRun: (experiment: Experiment) => void;
}

export function LabForm({ draft, failure, onChange, onRun, ...props }: Props) {
  const described = useDescription(draft.rules);
  const game = described.latest ?? props.game;
  const fields = fieldsOf(draft, game);
  const change = (changes: Partial<Experiment>) => onChange({ ...draft, ...changes });
  const setStrategy = (place: number, strategy: Strategy | undefined) =>
    change({ strategies: draft.strategies.toSpliced(place, 1, ...(strategy ? [strategy] : [])) });
  const picker = { game, failure };
  const changes = Object.keys(draft.rules.changes).length;
  const isField = fields.includes("strategies");

  return (
    <form
      class="card stack"
      aria-label="Experiment"
      onSubmit={(event) => {
        event.preventDefault();
        onRun(runnable(draft, game));
      }}
    >
      <div class="studies">
        <Choice
          label="Study"
          options={Object.entries(STUDIES).map(([study, { name }]) => [study as Experiment["study"], name])}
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
      {hasTable(draft) && (
        <>
          <StrategyPicker
            {...picker}
            label="Fallback"
            unset="None: the table has every position"
            value={draft.fallback}
            onChange={(fallback) => change({ fallback })}
          />
          <TextField
            label="Columns"
            hint="Only if the table's headings are unclear."
            placeholder="score=a,opponent=b,total=c,roll=d"
            value={draft.columns ?? ""}
            onChange={(columns) => change({ columns })}
          />
        </>
      )}
      {fields.includes("size") && (
        <TextField
          label="Size"
          hint="The most ranges of each score."
          placeholder="4"
          isNumber
          value={draft.size ?? ""}
          onChange={(size) => change({ size })}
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
          <TextField
            label="Games"
            placeholder="Default"
            isNumber
            value={draft.games ?? ""}
            onChange={(games) => change({ games })}
          />
          <TextField
            label="Seed"
            placeholder="1"
            isNumber
            value={draft.seed ?? ""}
            onChange={(seed) => change({ seed })}
          />
        </div>
      )}

      <details>
        <summary>Rules{changes > 0 && ` (${counted(changes, "change")})`}</summary>
        <RulesEditor
          part="lab"
          rules={draft.rules}
          described={described}
          game={game}
          onChange={(rules) => change({ rules })}
        />
      </details>
      {described.failure && <Problem message={described.failure.message} />}
      <button type="submit" class="primary" disabled={described.failure !== undefined}>
        Run
      </button>
    </form>
  );
}
