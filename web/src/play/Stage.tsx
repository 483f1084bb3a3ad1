// A game under way, with the seed's dice or with real ones.

import { useEffect, useRef, useState } from "preact/hooks";

import type { Move } from "../data/schemas";
import { engines } from "../engine/client";
import { useAnswer } from "../engine/hooks";
import type { Description, Moment, Offer, Scene, View } from "../engine/protocol";
import { Work } from "../ui/Work";
import { dice } from "../ui/words";
import { AdviceList } from "./AdviceList";
import { Choices } from "./Choices";
import { DicePad } from "./DicePad";
import { Tabletop } from "./Tabletop";
import { Grades } from "./Grades";
import { ScoreCard } from "./ScoreCard";
import { Scoreboard } from "./Scoreboard";
import { ending, latest } from "./story";
import { movesOf, useFrames } from "./useFrames";

const SOLVING = "Working out perfect play. This is needed only once…";

interface Props {
  game: Description;
  moment: Moment;
  view: View;
  /** Whether `view` is of this moment, and not of the one before. */
  isCurrent: boolean;
  names: string[];
  showsAdvice: boolean;
  onMoves: (...moves: Move[]) => void;
  onAgain: () => void;
}

export function Stage({ game, moment, view, isCurrent, names, showsAdvice, onMoves, onAgain }: Props) {
  const isReal = moment.seed === undefined;
  const { frames, isSettled, skip } = useFrames(view, !isReal);
  const frame = frames.at(-1);
  const winners = isSettled ? view.winners : null;
  const offers = isSettled && frame && !winners ? frame.scene.offers : [];
  const [picked, pick] = usePicked(view);
  const [lit, setLit] = useState<string[]>([]);
  const stage = useKeptFocus(view, isSettled);

  const [isPaused, setPaused] = useState(false);
  const wantsAdvice = showsAdvice && isCurrent && offers.length > 0;
  const advice = useAnswer(engines.game, wantsAdvice && !isPaused ? { ask: "advice", ...moment } : undefined);
  // Or the next move would start the same long solve again.
  if (advice.isStopped) setPaused(true);
  const resume = () => {
    advice.retry();
    setPaused(false);
  };

  if (!frame) return null;
  const { scene } = frame;
  const name = names[frame.seat] ?? "";
  const make = (...moves: Move[]) => {
    setLit([]);
    if (isCurrent) onMoves(...moves);
  };
  const choose = (offer: Offer) => make({ say: offer.words });
  const roll = offers.find(({ verb }) => verb === "roll");
  const toThrow = scene.to_throw ?? (roll && scene.board.kind === "race" ? scene.board.dice : null);
  const hasKeeps = offers.some(({ verb }) => verb === "keep");
  // At the table the advice has a button for each choice. Only dice that are picked by hand need another.
  const needsButtons =
    !isReal || !(advice.answer || (advice.isBusy && !advice.progress)) || (hasKeeps && picked.length > 0);

  return (
    <div class="stage stack" ref={stage} aria-busy={!isCurrent}>
      <Scoreboard frame={frame} names={names} winners={winners} />
      <Tabletop
        frames={frames}
        scene={scene}
        lit={lit}
        picked={hasKeeps ? picked : undefined}
        onPick={pick}
        says={latest(frames) ?? (name === "You" ? "You start." : `${name} starts.`)}
      />
      {winners && (
        <div class="ending card">
          <div role="status">
            <h2>{ending(frame, names, winners)}</h2>
          </div>
          <button type="button" class="big primary" onClick={onAgain}>
            Play again
          </button>
        </div>
      )}
      <div class="actions">
        {!isSettled && (
          <button type="button" class="big quiet" onClick={skip}>
            Skip ahead
          </button>
        )}
        {isSettled && !isReal && !winners && scene.to_throw !== null && (
          <button type="button" class="big primary" onClick={() => make({ throw: [] })}>
            {names.length > 1 && name !== "You" ? `${name}: throw` : "Throw"}{" "}
            {scene.to_throw > 1 && dice(scene.to_throw)}
          </button>
        )}
        {offers.length > 0 && needsButtons && (
          <Choices scene={scene} picked={picked} onChoose={choose} onLook={setLit} />
        )}
      </div>
      {advice.answer ? (
        <AdviceList key={moment.moves.length} advice={advice.answer} offers={offers} onChoose={choose} />
      ) : (
        wantsAdvice && <Work asked={{ ...advice, isStopped: isPaused, retry: resume }} note={SOLVING} />
      )}
      {isReal && !winners && toThrow !== null && (
        <DicePad
          key={frame.moves}
          faces={game.faces}
          count={toThrow}
          prompt={roll ? "Rolled on? Tap what fell." : `${name === "You" ? "Tap" : `${name}: tap`} what fell.`}
          onThrow={(faces) => make(...(roll ? [{ say: roll.words }] : []), { throw: faces })}
        />
      )}
      {winners && isCurrent && !moment.moves.some((move) => "arrange" in move) && (
        <Grades moment={moment} names={names} />
      )}
      {(winners ? view.boards : [scene]).map(
        ({ board }, seat) =>
          board.kind === "card" && (
            <ScoreCard owner={winners ? (names[seat] ?? "") : name} card={board} offers={offers} onChoose={choose} />
          ),
      )}
    </div>
  );
}

/** On a scorecard, the dice that were kept are still picked after the next throw. */
function keptPlaces(view: View): number[] {
  const [before, now]: (Scene | undefined)[] = view.frames.slice(-2).map(({ scene }) => scene);
  if (before?.board.kind !== "card" || before.to_throw === null || !now) return [];
  const places: number[] = [];
  for (const face of before.dice)
    places.push(now.dice.findIndex((other, place) => other === face && !places.includes(place)));
  return places;
}

function usePicked(view: View): [number[], (place: number) => void] {
  const [state, setState] = useState({ view, places: keptPlaces(view) });
  const places = state.view === view ? state.places : keptPlaces(view);
  const toggled = (place: number) =>
    places.includes(place) ? places.filter((other) => other !== place) : [...places, place];
  return [places, (place) => setState({ view, places: toggled(place) })];
}

/** A button goes away once it is pressed, so the keyboard's focus moves on to the next thing to press. */
function useKeptFocus(view: View, isSettled: boolean) {
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement !== document.body || movesOf(view) === 0) return;
    const next = stage.current?.querySelector<HTMLElement>(isSettled ? "button:not(:disabled)" : ".actions button");
    next?.focus({ preventScroll: true });
  });
  return stage;
}
