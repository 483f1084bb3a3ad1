// Who plays, and by which rules.

import { useState } from "preact/hooks";

import { strategyOf, pickOf } from "../data/drafts";
import { change, find } from "../data/items";
import { ownRules, rulesOf } from "../data/rules";
import { areSame } from "../data/same";
import type { ItemOf, Picked, Rules, SavedGame } from "../data/schemas";
import { useAnswer, useDescription } from "../engine/hooks";
import type { Description, View } from "../engine/protocol";
import { go } from "../route";
import { RulesEditor } from "../rules/RulesEditor";
import { SettingField, changed } from "../rules/SettingField";
import { settingOf } from "../rules/description";
import { StrategyPicker } from "../strategy/StrategyPicker";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { Work } from "../ui/Work";
import { Choice, SelectField, TextField } from "../ui/fields";
import { begin, carriedOn, engineOf, freshSeed, hindrance, momentOf, partOf, usualComputer } from "./savedGames";

const COMPANY = { alone: "Alone", computer: "Computer", friends: "Friends" };
type Company = keyof typeof COMPANY;
const ANY_NUMBER = [1, 2, 3, 4, 5, 6];

interface Props {
  item: ItemOf<"game">;
  game: Description;
  view?: View;
  onRename: (names: string[]) => void;
  onClose: () => void;
}

/** A game to try before it is begun, so that any fault is shown here. It may be to take up where this one stands. */
interface Trial {
  sitting: SavedGame;
  carriesOn: boolean;
}

export function SetupDialog({ item, view, onRename, onClose, ...props }: Props) {
  const { sitting } = item;
  const isReal = partOf(sitting) === "table";
  const [of, setOf] = useState(item.of);
  const [draft, setDraft] = useState(() => ({ ...sitting, rules: latestRules(item), seed: "" }));
  const [picked, setComputer] = useState<Picked | undefined>(() => sitting.computer && pickOf(sitting.computer));
  const described = useDescription(draft.rules);
  const game = described.latest ?? props.game;
  const computer = game.is_program && game.players === 1 ? undefined : picked;
  const counts = game.player_counts ?? ANY_NUMBER;
  const count = game.player_counts ? Number(draft.rules.changes.players ?? game.players) : draft.people;
  const company: Company = computer ? "computer" : count > 1 ? "friends" : "alone";
  const goal = settingOf(game, "goal");
  const setRules = (rules: Rules) => setDraft((draft) => ({ ...draft, rules }));

  const [trial, setTrial] = useState<Trial>();
  const tried = useAnswer(engineOf(trial?.sitting ?? sitting), trial && { ask: "view", ...momentOf(trial.sitting) });
  if (trial && tried.answer) {
    setTrial(undefined);
    start(trial, tried.answer);
  }

  function start({ sitting: next, carriesOn }: Trial, fresh: View): void {
    if (carriesOn && view && next.moves.length === 0) {
      return setTrial({ sitting: { ...next, moves: carriedOn(sitting, next, view, fresh) }, carriesOn });
    }
    const old = find("game", item.id);
    if (carriesOn && old) change(old, { is_carried_on: true });
    go(begin(of, next));
  }

  function attempt(carriesOn: boolean): void {
    if (described.failure) return;
    const seed = isReal ? undefined : draft.seed.trim() || freshSeed();
    setTrial({ sitting: { ...draft, computer: strategyOf(computer), seed, moves: [] }, carriesOn });
  }

  function setCount(count: number): void {
    if (!game.player_counts) setDraft({ ...draft, people: count });
    else if (!game.is_program) setRules(changed(draft.rules, "players", String(count)));
  }

  function setCompany(next: Company): void {
    setCount(next === "alone" || (next === "computer" && !game.player_counts) ? 1 : Math.max(count, 2));
    setComputer(next === "computer" ? usualComputer(game) : undefined);
  }

  const terms = ({ rules, people }: SavedGame, computer?: object) => [rules, people, computer];
  const isSame = areSame(terms(draft, strategyOf(computer)), terms(sitting, sitting.computer)) && draft.seed === "";
  const isUnderWay = sitting.moves.length > 0 && !view?.winners;
  const mayCarryOn = isUnderWay && !isSame && isReal && !game.is_program;
  const whyNot = view && hindrance(sitting, draft, view);
  const actions = (
    <>
      {described.failure && <Problem message={described.failure.message} />}
      <Work asked={tried} />
      <button type="submit" class="primary" disabled={described.failure !== undefined}>
        Start new game
      </button>
      {sitting.moves.length > 0 && isSame && !computer && (
        <button type="button" onClick={() => onRename(draft.names)}>
          Change names only
        </button>
      )}
      {mayCarryOn && (
        <button type="button" disabled={whyNot !== undefined} onClick={() => attempt(true)}>
          Carry on from these scores
        </button>
      )}
      {mayCarryOn && <p class="note">{whyNot ?? "Each score stays with its name."}</p>}
      {isUnderWay && !mayCarryOn && <p class="note">This game stays on the home screen.</p>}
    </>
  );
  const isOffered = (company: Company) =>
    game.is_program ? (company === "alone") === (count === 1) : company !== "alone" || counts.includes(1);
  const companies = (Object.entries(COMPANY) as [Company, string][]).filter(([company]) => isOffered(company));
  const people = ANY_NUMBER.slice(0, count > 1 && !computer ? count : 0);
  const offeredCounts = counts.filter((count) => isReal || count > 1);

  return (
    <Dialog
      title={isReal ? "Players and rules" : "New game"}
      onClose={onClose}
      onSubmit={() => attempt(false)}
      actions={actions}
    >
      {!isReal && companies.length > 1 && (
        <Choice label="Who plays" options={companies} value={company} onChange={setCompany} />
      )}
      <div class="fields">
        {(isReal || count > 1) && offeredCounts.length > 1 && (
          <SelectField label="Players" value={String(count)} onChange={(count) => setCount(Number(count))}>
            {offeredCounts.map((count) => (
              <option value={count}>{count}</option>
            ))}
          </SelectField>
        )}
        {goal && <SettingField setting={goal} rules={draft.rules} onChange={setRules} />}
      </div>
      {computer && (
        <StrategyPicker
          label="The computer plays"
          game={game}
          value={computer}
          failure={tried.failure}
          onChange={(other) => setComputer(other ?? usualComputer(game))}
        />
      )}
      <div class="fields">
        {people.map((number, place) => (
          <TextField
            label={`Player ${number}`}
            placeholder="Name"
            maxLength={24}
            value={draft.names[place] ?? ""}
            onChange={(name) => {
              const names = ANY_NUMBER.map((_, other) => (other === place ? name : (draft.names[other] ?? "")));
              setDraft({ ...draft, names });
            }}
          />
        ))}
      </div>
      <details>
        <summary>{game.lists.keep ? "Scoring sheet and house rules" : "House rules"}</summary>
        <RulesEditor
          of={of}
          rules={draft.rules}
          described={described}
          without={computer ? ["goal", "players"] : ["goal", "players", "first"]}
          onChange={setRules}
          onSaved={(game) => {
            setOf(game);
            setRules(rulesOf(game) ?? draft.rules);
          }}
        />
      </details>
      {!isReal && (
        <TextField
          label="Seed"
          hint="A number. The same seed deals the same dice."
          placeholder="Random"
          isNumber
          value={draft.seed}
          onChange={(seed) => setDraft({ ...draft, seed })}
        />
      )}
    </Dialog>
  );
}

/** Saved rules may have been changed since this game began. One that came from a link has rules of its own. */
function latestRules({ of, from, changed, sitting }: ItemOf<"game">): Rules {
  const saved = from ? undefined : rulesOf(of);
  const isOther = saved?.text !== undefined && saved.text !== sitting.rules.text;
  const isNewer = (ownRules(of)?.changed ?? 0) > changed;
  return isOther && (isNewer || sitting.moves.length > 0) ? saved : sitting.rules;
}
