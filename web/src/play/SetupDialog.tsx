// Who plays, and by which rules.

import { useState } from "preact/hooks";

import type { Rules, SavedGame } from "../data/schemas";
import { engines } from "../engine/client";
import { useAnswer, useDescription } from "../engine/hooks";
import type { Description } from "../engine/protocol";
import { RulesEditor } from "../rules/RulesEditor";
import { SettingField, changed } from "../rules/SettingField";
import { playersOf, settingOf } from "../rules/description";
import { StrategyPicker } from "../strategy/StrategyPicker";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { Work } from "../ui/Work";
import { Choice, SelectField, TextField } from "../ui/fields";
import { freshSeed, usualComputer, momentOf } from "./savedGames";

const COMPANY = { alone: "Alone", computer: "Computer", friends: "Friends" };
type Company = keyof typeof COMPANY;
const ANY_NUMBER = [1, 2, 3, 4, 5, 6];

interface Props {
  part: "play" | "table";
  saved: SavedGame;
  /** The game's own rules, which may have been saved anew since this saved began. */
  rules: Rules;
  game: Description;
  onStart: (saved: SavedGame) => void;
  onClose: () => void;
}

export function SetupDialog({ part, saved, rules, onStart, onClose, ...props }: Props) {
  const isSavedAnew = rules.text !== undefined && rules.text !== saved.rules.text;
  const [draft, setDraft] = useState({ ...saved, rules: isSavedAnew ? rules : saved.rules, seed: "" });
  const described = useDescription(draft.rules);
  const game = described.latest ?? props.game;
  const counts = game.players ?? ANY_NUMBER;
  const count = game.players ? Number(draft.rules.changes.players ?? playersOf(game)) : draft.people;
  const company: Company = draft.computer ? "computer" : count > 1 ? "friends" : "alone";
  const goal = settingOf(game, "goal");
  const setRules = (rules: Rules) => setDraft((draft) => ({ ...draft, rules }));
  const withCount = (count: number) =>
    game.players ? { rules: changed(draft.rules, "players", String(count)) } : { people: count };

  // The new game is tried first, so that a fault in a script is shown here, at its line.
  const [trial, setTrial] = useState<SavedGame>();
  const tried = useAnswer(engines.game, trial && { ask: "view", ...momentOf(trial), moves: [] });
  if (trial && tried.answer) onStart(trial);

  function setCompany(next: Company): void {
    const isOne = next === "alone" || (next === "computer" && !game.players);
    const computer = next === "computer" ? usualComputer(game) : undefined;
    setDraft({ ...draft, ...withCount(isOne ? 1 : Math.max(count, 2)), computer });
  }

  function start(): void {
    const next = { ...draft, seed: part === "table" ? undefined : draft.seed.trim() || freshSeed(), moves: [] };
    if (next.computer) setTrial(next);
    else onStart(next);
  }

  const actions = (
    <>
      {described.failure && <Problem message={described.failure.message} />}
      <Work asked={tried} />
      {saved.moves.length > 0 && company !== "computer" && (
        <button type="button" onClick={() => onStart({ ...saved, names: draft.names })}>
          Change names only
        </button>
      )}
      <button type="button" class="primary" disabled={described.failure !== undefined} onClick={start}>
        Start new game
      </button>
    </>
  );
  const companies = Object.entries(COMPANY).filter(([company]) => company !== "alone" || counts.includes(1)) as [
    Company,
    string,
  ][];

  return (
    <Dialog title={part === "table" ? "Players and rules" : "New game"} onClose={onClose} actions={actions}>
      {part === "play" && <Choice label="Who plays" options={companies} value={company} onChange={setCompany} />}
      <div class="fields">
        {(part === "table" || count > 1) && counts.length > 1 && (
          <SelectField
            label="Players"
            value={String(count)}
            onChange={(count) => setDraft({ ...draft, ...withCount(Number(count)) })}
          >
            {counts
              .filter((count) => part === "table" || count > 1)
              .map((count) => (
                <option value={count}>{count}</option>
              ))}
          </SelectField>
        )}
        {goal && <SettingField setting={goal} rules={draft.rules} onChange={setRules} />}
      </div>
      {draft.computer ? (
        <StrategyPicker
          label="The computer plays"
          game={game}
          value={draft.computer}
          failure={tried.failure}
          onChange={(computer) => setDraft((draft) => ({ ...draft, computer: computer ?? usualComputer(game) }))}
        />
      ) : (
        <div class="fields">
          {ANY_NUMBER.slice(0, count > 1 ? count : 0).map((number, place) => (
            <TextField
              label={`Player ${number}`}
              placeholder="Name"
              maxLength={24}
              value={draft.names[place] ?? ""}
              onChange={(name) =>
                setDraft({
                  ...draft,
                  names: ANY_NUMBER.map((_, other) => (other === place ? name : (draft.names[other] ?? ""))),
                })
              }
            />
          ))}
        </div>
      )}
      <details>
        <summary>{game.lists.keep ? "Scoring sheet and house rules" : "House rules"}</summary>
        <RulesEditor
          part={part}
          rules={draft.rules}
          described={described}
          game={game}
          without={draft.computer ? ["goal", "players"] : ["goal", "players", "first"]}
          onChange={setRules}
        />
      </details>
      {part === "play" && (
        <TextField
          label="Seed"
          hint="The same seed deals the same dice."
          placeholder="Random"
          isNumber
          value={draft.seed}
          onChange={(seed) => setDraft({ ...draft, seed })}
        />
      )}
    </Dialog>
  );
}
