// One saved game. Play and At the table differ only in where the dice come from.

import { useLayoutEffect, useState } from "preact/hooks";

import { askToKeep, change, find, put } from "../data/items";
import { rulesOf } from "../data/rules";
import { areSame } from "../data/same";
import type { ItemOf, Move, SavedGame } from "../data/schemas";
import { useAnswer, useDescription } from "../engine/hooks";
import type { Description, View } from "../engine/protocol";
import { PartTabs } from "../home/PartLinks";
import { go } from "../route";
import { RulesInWords } from "../rules/RulesInWords";
import { CopyLink } from "../ui/Copy";
import { DeadEnd } from "../ui/DeadEnd";
import { useDialog } from "../ui/Dialog";
import { Prose } from "../ui/Prose";
import { Loading, Work } from "../ui/Work";
import { useTitle } from "../ui/useTitle";
import { Die } from "./Die";
import { Grades } from "./Grades";
import { PositionDialog } from "./PositionDialog";
import { SetupDialog } from "./SetupDialog";
import { SheetDialog } from "./SheetDialog";
import { Stage } from "./Stage";
import { begin, engineOf, freshSeed, momentOf, partOf, undone } from "./savedGames";
import { summary } from "./story";

/** It holds from one game to the next. */
let wantedHints = false;

export function GameScreen({ id }: { id: string }) {
  const item = find("game", id);
  const { latest: game, failure } = useDescription(item?.sitting.rules);
  if (!item) {
    const message = "This address is of a game in another browser. Ask for a link made with “Copy link”.";
    return <DeadEnd title="There is no such game" message={message} />;
  }
  if (failure) return <DeadEnd title="This game cannot be opened" message={failure.message} />;
  return game ? <Game item={item} game={game} /> : <Loading />;
}

function Game({ item, game }: { item: ItemOf<"game">; game: Description }) {
  const { sitting } = item;
  const { rules, computer, seed, moves } = sitting;
  const part = partOf(sitting);
  const isReal = part === "table";
  const title = rules.text === undefined ? game.title : rules.name;
  useTitle(title);

  const { dialog, open, close } = useDialog<"setup" | "sheet" | "position">();
  const [wantsHints, setWantsHints] = useState(wantedHints);
  /** The moves as they were before the last Undo. Another tab may have made others since. */
  const [beforeUndo, setBeforeUndo] = useState<Move[]>([]);
  const isUndone = areSame(undone(beforeUndo, isReal), moves);
  const takenBack = isUndone ? beforeUndo.slice(moves.length) : [];

  const moment = momentOf(sitting);
  const asked = useAnswer(engineOf(sitting), { ask: "view", ...moment });
  const view = asked.latest;
  useSummary(item, title, asked.answer);

  function save(changes: Partial<SavedGame>): void {
    const now = unlessMoved(item.id, sitting);
    if (now) change(now, { sitting: { ...sitting, ...changes }, is_carried_on: undefined });
  }

  function make(...more: Move[]): void {
    askToKeep();
    setBeforeUndo([]);
    save({ moves: [...moves, ...more] });
  }

  function undo(): void {
    setBeforeUndo(moves);
    save({ moves: undone(moves, isReal) });
  }

  /** Makes a move that the rules may refuse, and gives any reason. */
  async function attempt(move: Move): Promise<string | undefined> {
    const outcome = await engineOf(sitting).ask({ ask: "view", ...momentOf({ ...sitting, moves: [...moves, move] }) });
    if ("answer" in outcome) make(move);
    return "failure" in outcome ? outcome.failure.message : undefined;
  }

  const isGraded = asked.answer?.winners && moves.some((move) => "say" in move || "throw" in move);
  const own = rulesOf(item.of);
  const hasOtherRules = own?.text !== undefined && !item.from && own.text !== rules.text;

  return (
    <div class="play">
      <div class="screenful">
        <div class="bar">
          <a href="#/" aria-label="Home">
            <span aria-hidden="true">
              <Die face="5" />
            </span>
          </a>
          <h1>{title}</h1>
          <button type="button" aria-disabled={moves.length === 0} onClick={() => moves.length > 0 && undo()}>
            Undo
          </button>
          {!isReal && (
            <button type="button" aria-pressed={wantsHints} onClick={() => setWantsHints((wantedHints = !wantsHints))}>
              Hints
            </button>
          )}
          {!game.is_program && (
            <button type="button" disabled={!view} onClick={() => open("sheet")}>
              Sheet
            </button>
          )}
          <button type="button" aria-label={isReal ? "Players, rules" : "New game"} onClick={() => open("setup")}>
            {isReal ? "Players" : "New"}
          </button>
        </div>
        <Work asked={asked} />
        {view && !asked.failure && (
          <Stage
            moment={moment}
            view={view}
            isCurrent={asked.answer !== undefined}
            showsAdvice={isReal || wantsHints}
            takenBack={takenBack}
            onMoves={make}
            onAttempt={attempt}
            onAgain={() => go(begin(item.of, { ...sitting, seed: seed && freshSeed(), moves: [] }))}
          />
        )}
      </div>

      <div class="stack beside">
        {isGraded && view && <Grades moment={moment} names={view.names} />}
        {takenBack.length > 0 && (
          <button type="button" onClick={() => make(...takenBack)}>
            Redo the move that was taken back
          </button>
        )}
        {hasOtherRules && <p class="warning">This game is played by other rules than are now saved as {own.name}.</p>}
        <RulesInWords game={game} />
        <details class="card">
          <summary>What has happened</summary>
          <ol class="history">
            {view?.history.map((line) => (
              <li>
                <Prose text={line} />
              </li>
            ))}
          </ol>
        </details>
        <div class="row share">
          <CopyLink route={{ screen: part, game: item.of }} content={{ sitting: { ...sitting, moves: [] } }} />
          <p class="note">
            {isReal ? "It carries these rules and names." : `It deals these same dice, from seed ${seed}.`}
            {computer && ` The computer plays ${computer.name}.`}
          </p>
        </div>
        {own && <PartTabs game={item.of} current={part} />}
      </div>

      {dialog === "setup" && (
        <SetupDialog
          item={item}
          game={game}
          view={view}
          onRename={(names) => {
            save({ names });
            close();
          }}
          onClose={close}
        />
      )}
      {dialog === "sheet" && view && (
        <SheetDialog
          view={view}
          onAttempt={isReal ? attempt : undefined}
          onSet={() => open("position")}
          onClose={close}
        />
      )}
      {dialog === "position" && view && <PositionDialog view={view} onAttempt={attempt} onClose={close} />}
    </div>
  );
}

/** The game as it is stored, unless another tab has moved since this one was drawn. */
function unlessMoved(id: string, sitting: SavedGame): ItemOf<"game"> | undefined {
  const stored = find("game", id);
  return areSame(stored?.sitting, sitting) ? stored : undefined;
}

function useSummary({ id, sitting }: ItemOf<"game">, title: string, view: View | undefined): void {
  useLayoutEffect(() => {
    const item = unlessMoved(id, sitting);
    const now = view && { title, ...summary(view) };
    if (item && now && !areSame(now, item.summary)) put({ ...item, summary: now });
  }, [id, sitting, title, view]);
}
