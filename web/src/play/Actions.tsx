// The buttons for what is due. Dice, tiles and boxes are tapped where they lie.

import type { Move } from "../data/schemas";
import type { Offer, Scene } from "../engine/protocol";
import { capitalised, dice, grouped } from "../ui/words";
import { offerOf, takesWith } from "./picking";
import { offerName } from "./story";

/** With more ways to take tiles than this, the tiles are the buttons. */
const MOST_TAKES = 3;

interface Props {
  scene: Scene;
  /** Whose turn it is, if that needs saying. */
  name?: string;
  isReal: boolean;
  /** Whether these are the boldest buttons, which they are not beside advice. */
  isLeading: boolean;
  picked: number[];
  onMove: (move: Move) => void;
  onBank: () => void;
  onLook: (pieces: string[]) => void;
}

export function Actions(props: Props) {
  const { scene, name, isReal, onMove, onBank } = props;
  const hasKeeps = scene.offers.some(({ verb }) => verb === "keep");
  return (
    <div class={props.isLeading ? "actions leading" : "actions"}>
      {!isReal && scene.to_throw !== null && (
        <button type="button" onClick={() => onMove({ throw: [] })}>
          {name ? `${name}: throw` : "Throw"} {scene.to_throw > 1 && dice(scene.to_throw)}
        </button>
      )}
      {hasKeeps ? <Keeps {...props} /> : <Offers {...props} />}
      {isReal && scene.board.kind === "race" && (
        <>
          {!hasKeeps && (
            <button type="button" class="plain" onClick={() => onMove({ end_turn: {} })}>
              Bust
            </button>
          )}
          <button type="button" class="plain" onClick={onBank}>
            Bank…
          </button>
        </>
      )}
    </div>
  );
}

function Offers({ scene, isReal, picked, onMove, onLook }: Props) {
  const takes = takesWith(scene.offers, picked);
  if (takes.length > MOST_TAKES) return <p class="prompt">Tap the tiles to take.</p>;
  const isShown = (offer: Offer) => (offer.verb === "take" ? takes.includes(offer) : offer.verb !== "fill");
  const offers = scene.offers.filter(isShown);
  if (scene.board.kind === "card" && scene.offers.length > 0 && !isReal) return <p class="prompt">Choose a box.</p>;
  return (
    <>
      {offers.map((offer) => (
        <button
          type="button"
          class={offer.verb === "hold" ? "second" : ""}
          onClick={() => onMove({ say: offer.words })}
          onPointerEnter={({ pointerType }) => pointerType === "mouse" && onLook(offer.pieces)}
          onPointerLeave={() => onLook([])}
        >
          {offerName(offer)}
        </button>
      ))}
    </>
  );
}

function Keeps({ scene, isReal, picked, onMove }: Props) {
  const { board } = scene;
  const offer = offerOf(scene, scene.offers, picked);
  if (board.kind !== "race") {
    if (isReal) return null;
    if (!offer) return <p class="prompt">Choose a box, or tap a die to throw it.</p>;
    return (
      <button type="button" onClick={() => onMove({ say: offer.words })}>
        Throw {dice(scene.dice.length - picked.length)}
      </button>
    );
  }
  if (!offer)
    return <p class="prompt">{picked.length > 0 ? "Every die you keep must score." : "Tap the dice to keep."}</p>;
  return (
    <>
      {offer.then.map((then) => (
        <button
          type="button"
          class={then === "hold" ? "second" : ""}
          onClick={() => onMove({ say: offer.words, then })}
        >
          {then === "hold" ? capitalised(then) : "Roll on with"} {grouped(board.total + (offer.points ?? 0))}
        </button>
      ))}
    </>
  );
}
