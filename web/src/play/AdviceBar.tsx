// The best move, which one tap makes, and its figure, which one tap explains.

import { useState } from "preact/hooks";

import { engines } from "../engine/client";
import { type Asked, useAnswer } from "../engine/hooks";
import type { Advice, Block, Measure, Moment, Offer, Rated } from "../engine/protocol";
import { Blocks } from "../lab/Blocks";
import { Dialog, useDialog } from "../ui/Dialog";
import { Work } from "../ui/Work";
import { MEASURES, amount, figure } from "./figures";
import { offerName } from "./story";

const SOLVING = "Working out the best play. You can play on meanwhile…";

type Choose = (offer: Offer, then?: string) => void;

/** Once it is stopped it stays so, or the next move would start the same long solve again. */
export function useAdvice(moment: Moment | undefined): Asked<Advice> {
  const [isPaused, setPaused] = useState(false);
  const asked = useAnswer(engines.advice, moment && !isPaused ? { ask: "advice", ...moment } : undefined);
  if (asked.isStopped) setPaused(true);
  const retry = () => {
    asked.retry();
    setPaused(false);
  };
  return { ...asked, isStopped: isPaused, retry };
}

function named({ then }: Rated, offer: Offer): string {
  return then ? `${offerName(offer)}, then ${then}` : offerName(offer);
}

export function AdviceBar(props: { asked: Asked<Advice>; moment: Moment; offers: Offer[]; onChoose: Choose }) {
  const { asked, moment, offers, onChoose } = props;
  const { dialog, open, close } = useDialog<"why">();
  const rated = (asked.answer?.choices ?? []).flatMap((it): [Rated, Offer][] => {
    const offer = offers.find(({ choice }) => choice === it.choice);
    return offer ? [[it, offer]] : [];
  });
  const [best] = rated;
  if (!asked.answer || !best) {
    return (
      <section class="advice" aria-label="Advice">
        <Work asked={asked} note={SOLVING} />
      </section>
    );
  }
  const { measure, caveat } = asked.answer;
  return (
    <section class="advice" aria-label="Advice">
      <button type="button" class="best primary" onClick={() => onChoose(best[1], best[0].then ?? undefined)}>
        <small>{rated.length > 1 ? "Best move" : "Only move"}</small>
        <strong>{named(...best)}</strong>
      </button>
      <button type="button" class="why" onClick={() => open("why")}>
        <small>{MEASURES[measure]}</small>
        <span>
          <b>{figure(measure, best[0].value, best[0].is_estimate)}</b> Why?
        </span>
      </button>
      {dialog && (
        <Dialog title="Why" onClose={close}>
          <p class="note">Tap a move to see what can follow it. {caveat}</p>
          {rated.map(([it, offer], place) => (
            <Reasons
              key={it.choice}
              moment={moment}
              measure={measure}
              rated={it}
              name={named(it, offer)}
              isBest={place === 0}
            />
          ))}
        </Dialog>
      )}
    </section>
  );
}

function Reasons(props: { moment: Moment; measure: Measure; rated: Rated; name: string; isBest: boolean }) {
  const { moment, measure, rated } = props;
  const [isOpen, setOpen] = useState(false);
  const asked = useAnswer(engines.advice, isOpen ? { ask: "why", moment, choice: rated.choice } : undefined);
  return (
    <details class="reasons" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span>{props.name}</span>
        <b>{figure(measure, rated.value, rated.is_estimate)}</b>
        <small class={rated.cost > 0 ? "cost" : "level"}>
          {rated.cost > 0 ? `costs ${amount(measure, rated.cost)}` : props.isBest ? "best" : "as good"}
        </small>
      </summary>
      {asked.answer ? <Follows blocks={asked.answer} /> : <Work asked={asked} />}
    </details>
  );
}

/** The first column only names the choice again. */
function Follows({ blocks }: { blocks: Block[] }) {
  const narrower = blocks.map((block) =>
    block.kind === "table"
      ? { ...block, caption: null, columns: block.columns.slice(1), rows: block.rows.map((row) => row.slice(1)) }
      : block,
  );
  return <Blocks blocks={narrower} />;
}
