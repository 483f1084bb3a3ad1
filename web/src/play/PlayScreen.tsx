// Play, and At the table. The two differ only in where the dice come from.

import { useState } from "preact/hooks";

import type { Move, Rules, SavedGame } from "../data/schemas";
import { load, save } from "../data/store";
import { engines } from "../engine/client";
import { useAnswer, useDescription } from "../engine/hooks";
import type { Description } from "../engine/protocol";
import type { GameRoute } from "../route";
import { RulesInWords } from "../rules/RulesInWords";
import { CopyLink } from "../ui/Copy";
import { Work } from "../ui/Work";
import { PositionDialog } from "./PositionDialog";
import { SetupDialog } from "./SetupDialog";
import { Stage } from "./Stage";
import { newGame, freshSeed, momentOf, undone } from "./savedGames";
import { story } from "./story";

const LINES_OF_HISTORY = 12;

interface Props {
  route: GameRoute;
  rules: Rules;
  game: Description;
  linked?: SavedGame;
}

export function PlayScreen({ route, rules, linked, ...props }: Props) {
  const part = route.screen === "table" ? "table" : "play";
  const isReal = part === "table";
  // A game from a link does not take the place of the visitor's own.
  const slot = linked ? `link/${route.game}` : route.game;
  const [saved, setSaved] = useState(() => {
    const stored = load(part, slot);
    return stored && stored.from === route.payload ? stored.sitting : (linked ?? newGame(rules, props.game, isReal));
  });
  const [dialog, setDialog] = useState<"setup" | "position">();
  const [wantsHints, setWantsHints] = useState(false);

  const { computer, seed, moves } = saved;
  const moment = momentOf(saved);
  const game = useDescription(saved.rules).latest ?? props.game;
  const asked = useAnswer(computer ? engines.game : engines.quick, { ask: "view", ...moment });
  const view = asked.latest;
  const names = view?.names ?? [];

  function change(next: SavedGame): void {
    save(part, slot, { sitting: next, from: route.payload });
    setSaved(next);
    setDialog(undefined);
  }
  const add = (...more: Move[]) => change({ ...saved, moves: [...moves, ...more] });

  return (
    <div class="play">
      <div class="stack">
        <div class="toolbar">
          <button
            type="button"
            aria-disabled={moves.length === 0}
            onClick={() => change({ ...saved, moves: undone(moves, isReal) })}
          >
            Undo
          </button>
          {isReal ? (
            <button type="button" disabled={!view} onClick={() => setDialog("position")}>
              Set position
            </button>
          ) : (
            <button type="button" aria-pressed={wantsHints} onClick={() => setWantsHints(!wantsHints)}>
              Hints
            </button>
          )}
          <button type="button" onClick={() => setDialog("setup")}>
            {isReal ? "Players, rules" : "New game"}
          </button>
        </div>
        <Work asked={asked} />
        {view && !asked.failure && (
          <Stage
            game={game}
            moment={moment}
            view={view}
            isCurrent={asked.answer !== undefined}
            names={names}
            showsAdvice={isReal || wantsHints}
            onMoves={add}
            onAgain={() => change({ ...saved, seed: seed && freshSeed(), moves: [] })}
          />
        )}
      </div>

      <div class="stack">
        <RulesInWords game={game} />
        <details class="card">
          <summary>What has happened</summary>
          <ol class="history">
            {story(view?.frames ?? [])
              .slice(-LINES_OF_HISTORY)
              .map((line) => (
                <li>{line}</li>
              ))}
          </ol>
        </details>
        <div class="row share">
          <CopyLink route={route} content={{ sitting: { ...saved, moves: [] } }} />
          <p class="note">
            {isReal ? "It carries these rules and names." : `It deals these same dice, from seed ${seed}.`}
            {computer && ` The computer plays ${computer.name}.`}
          </p>
        </div>
      </div>

      {dialog === "setup" && (
        <SetupDialog
          part={part}
          saved={saved}
          rules={rules}
          game={game}
          onStart={change}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === "position" && view && (
        <PositionDialog moment={moment} view={view} names={names} onSet={add} onClose={() => setDialog(undefined)} />
      )}
    </div>
  );
}
