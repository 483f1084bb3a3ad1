// One turn on one screen: the scores, the table, the advice and the next tap.

import { useState } from "preact/hooks";

import type { Move } from "../data/schemas";
import type { Moment, Offer, View } from "../engine/protocol";
import { useDialog } from "../ui/Dialog";
import { spoken } from "../ui/words";
import { Actions } from "./Actions";
import { AdviceBar, useAdvice } from "./AdviceBar";
import { DicePad } from "./DicePad";
import { type Attempt, PointsDialog } from "./PointsDialog";
import { ScoreCard } from "./ScoreCard";
import { Scoreboard } from "./Scoreboard";
import { Tabletop } from "./Tabletop";
import { keptPlaces, offerOf, tilesTaken } from "./picking";
import { written } from "./savedGames";
import { ending, reason } from "./story";
import { useFrames } from "./useFrames";
import { useSteadyTaps } from "./useSteadyTaps";

interface Props {
  moment: Moment;
  view: View;
  /** Whether `view` is of this moment, and not of the one before. */
  isCurrent: boolean;
  showsAdvice: boolean;
  takenBack: Move[];
  onMoves: (...moves: Move[]) => void;
  onAttempt: Attempt;
  onAgain: () => void;
}

/** What has been tapped towards the next move: the places of dice or tiles, and the faces of real dice. */
interface Hand {
  view: View;
  picked: number[];
  entered: string[];
}

export function Stage({ moment, view, isCurrent, showsAdvice, takenBack, onMoves, onAttempt, onAgain }: Props) {
  const isReal = moment.seed === undefined;
  const { frames, isSettled, skip } = useFrames(view, !isReal);
  const frame = frames.at(-1);
  const winners = isSettled ? view.winners : null;
  const offers = isSettled && frame && !winners ? frame.scene.offers : [];
  const steady = useSteadyTaps(view, isCurrent, isSettled);
  const advice = useAdvice(showsAdvice && isCurrent && offers.length > 0 ? moment : undefined);
  const [lit, setLit] = useState<string[]>([]);
  const bank = useDialog<{ box?: string }>();

  // A throw that was taken back comes back into the hand, so that one die of it can be changed.
  const [mended] = takenBack.flatMap((move) => ("throw" in move && move.throw.length > 1 ? [move.throw] : []));
  const [last, setHand] = useState<Hand>();
  const hand = last?.view === view ? last : { view, picked: keptPlaces(view), entered: mended ?? [] };
  const { picked, entered } = hand;

  if (!frame) return null;
  const { scene } = frame;
  const { board } = scene;
  const name = view.names[frame.seat] ?? "";
  const make = (...moves: Move[]) => {
    setLit([]);
    if (isCurrent) onMoves(...moves);
  };
  const choose = (offer: Offer, then?: string) => make({ say: offer.words, then });

  function pick(place: number): void {
    const next = picked.includes(place) ? picked.filter((other) => other !== place) : [...picked, place];
    const taken = tilesTaken(offers, next);
    if (taken) choose(taken);
    else setHand({ ...hand, picked: next, entered: [] });
  }

  // At the table, tapping in the next dice is all that it takes to throw on.
  const keep = offerOf(scene, offers, picked);
  const onward = board.kind === "card" ? keep : offers.find(({ verb }) => verb === "roll");
  const inHand = board.kind === "race" ? board.dice : scene.dice.length - picked.length;
  const toThrow = winners ? 0 : (scene.to_throw ?? (onward ? inHand : 0));

  function enter(faces: string[]): void {
    if (faces.length === toThrow) make(...(onward ? [{ say: onward.words }] : []), { throw: faces });
    else setHand({ ...hand, entered: faces });
  }

  function endTurn(points: number): Move {
    const { box } = bank.dialog ?? {};
    const card = written(scene);
    return { end_turn: box ? { ...card, filled: [...(card.filled ?? []), [box, points]] } : { held: points } };
  }

  return (
    <>
      <div class={`stage of-${board.kind}`} {...steady}>
        <Scoreboard frame={frame} names={view.names} winners={winners} />
        <Tabletop
          frames={frames}
          frame={frame}
          name={name}
          offers={offers}
          lit={lit}
          picked={picked}
          onPick={pick}
          entry={isReal && toThrow > 0 ? { count: toThrow, faces: entered, onChange: enter } : undefined}
        />
        {board.kind === "card" && !winners && (
          <ScoreCard
            owner={name}
            card={board}
            offers={offers}
            onChoose={choose}
            onWrite={isReal && offers.length === 0 ? (box) => bank.open({ box }) : undefined}
          />
        )}
        {showsAdvice && !winners && <AdviceBar asked={advice} moment={moment} offers={offers} onChoose={choose} />}
        {winners ? (
          <div class="ending">
            <div role="status">
              <h2>{ending(frame, view.names, winners)}</h2>
              <p class="note">{reason(view)}</p>
            </div>
            <button type="button" class="big primary" onClick={onAgain}>
              Play again
            </button>
            <button type="button" class="quiet further" onClick={() => scrollBy(0, innerHeight)}>
              See how it was played
            </button>
          </div>
        ) : isSettled ? (
          <Actions
            scene={scene}
            name={view.names.length > 1 && name !== "You" ? name : undefined}
            isReal={isReal}
            isLeading={!showsAdvice || offers.length === 0}
            picked={picked}
            onMove={make}
            onBank={() => bank.open({})}
            onLook={setLit}
          />
        ) : (
          <div class="actions">
            <button type="button" class="big quiet" onClick={skip}>
              Skip ahead
            </button>
          </div>
        )}
        {isReal && !winners && <DicePad faces={view.faces} count={toThrow} entered={entered} onChange={enter} />}
      </div>
      {bank.dialog && (
        <PointsDialog
          title={bank.dialog.box ? spoken(bank.dialog.box) : "Bank a score"}
          label={name === "You" ? "Points" : `Points for ${name}`}
          moveFor={endTurn}
          onAttempt={onAttempt}
          onClose={bank.close}
        />
      )}
    </>
  );
}
