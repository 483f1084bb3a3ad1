import { useState } from "preact/hooks";

import type { Advice, Offer, Rated } from "../engine/protocol";
import { MEASURES, offerName } from "./story";

const FIRST_FEW = 4;

/** The best move in large type, and then the others with what they cost. Each can be tapped to make it. */
export function AdviceList({
  advice,
  offers,
  onChoose,
}: {
  advice: Advice;
  offers: Offer[];
  onChoose: (offer: Offer) => void;
}) {
  const [isWhole, setWhole] = useState(false);
  const rated = advice.choices.flatMap((it): [Rated, Offer][] => {
    const offer = offers.find(({ choice }) => choice === it.choice);
    return offer ? [[it, offer]] : [];
  });
  const [best, ...others] = rated;
  if (!best) return null;
  const hidden = isWhole ? 0 : Math.max(0, others.length - FIRST_FEW);
  return (
    <section class="advice" aria-label="Advice">
      <button type="button" class="best" onClick={() => onChoose(best[1])}>
        <small>{others.length > 0 ? "Best move" : "Only move"}</small>
        <strong>{offerName(best[1])}</strong>
        {best[0].then && <span class="then">then {best[0].then}</span>}
        <small>
          {MEASURES[advice.measure]}: {best[0].shown}
        </small>
      </button>
      <ul>
        {others.slice(0, others.length - hidden).map(([it, offer]) => (
          <li>
            <button type="button" onClick={() => onChoose(offer)}>
              <span>
                {offerName(offer)}
                {it.then && `, then ${it.then}`}
              </span>
              <span class={it.cost ? "cost" : "level"}>{it.cost ? `costs ${it.cost}` : "as good"}</span>
            </button>
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <button type="button" class="quiet" onClick={() => setWhole(true)}>
          Show {hidden} more
        </button>
      )}
      {advice.caveat && <p class="note">{advice.caveat}</p>}
    </section>
  );
}
