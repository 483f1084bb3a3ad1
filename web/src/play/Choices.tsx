// The buttons for the choice that is due. Boxes are chosen on the card.

import type { Offer, Scene } from "../engine/protocol";
import { dice } from "../ui/words";
import { offerName } from "./story";

interface Props {
  scene: Scene;
  picked: number[];
  onChoose: (offer: Offer) => void;
  onLook: (pieces: string[]) => void;
}

export function Choices({ scene, picked, onChoose, onLook }: Props) {
  const keeps = scene.offers.filter(({ verb }) => verb === "keep");
  if (keeps.length > 0) return <KeepButton scene={scene} keeps={keeps} picked={picked} onChoose={onChoose} />;
  const offers = scene.offers.filter(({ verb }) => verb !== "fill");
  if (offers.length === 0) return <p class="prompt">Choose a box on the card.</p>;
  return (
    <>
      {offers.map((offer) => (
        <button
          type="button"
          class={offer.verb === "hold" ? "big second" : "big primary"}
          onClick={() => onChoose(offer)}
          onPointerEnter={() => onLook(offer.pieces)}
          onFocus={() => onLook(offer.pieces)}
          onPointerLeave={() => onLook([])}
        >
          {offerName(offer)}
        </button>
      ))}
    </>
  );
}

function KeepButton({ scene, keeps, picked, onChoose }: Omit<Props, "onLook"> & { keeps: Offer[] }) {
  const sorted = (faces: (string | undefined)[]) => faces.toSorted().join(" ");
  const offer = keeps.find(({ pieces }) => sorted(pieces) === sorted(picked.map((place) => scene.dice[place])));
  const isCard = scene.board.kind === "card";
  const refusal = isCard
    ? "Choose a box on the card"
    : picked.length > 0
      ? "Every die you keep must score"
      : "Tap the dice to keep";
  const name = offer && (isCard ? `Throw ${dice(scene.dice.length - picked.length)}` : offerName(offer));
  return (
    <>
      <button type="button" class="big primary" aria-disabled={!offer} onClick={() => offer && onChoose(offer)}>
        {name ?? refusal}
      </button>
      {isCard && <p class="prompt">Tap dice to keep them, or choose a box.</p>}
    </>
  );
}
