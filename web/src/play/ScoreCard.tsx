import type { Board, CardLine, Offer } from "../engine/protocol";
import { grouped, spoken } from "../ui/words";

interface Props {
  owner: string;
  card: Extract<Board, { kind: "card" }>;
  offers: Offer[];
  onChoose: (offer: Offer) => void;
}

export function ScoreCard({ owner, card, offers, onChoose }: Props) {
  const written = (line: CardLine, kind: string) => (
    <li class={kind}>
      <span>{spoken(line.name)}</span>
      <b>{line.points === null ? "" : grouped(line.points)}</b>
    </li>
  );
  const box = (line: CardLine) => {
    const offer = offers.find(({ verb, choice }) => verb === "fill" && choice === line.name);
    if (!offer) return written(line, "box");
    return (
      <li>
        <button
          type="button"
          class={offer.points ? "scores" : ""}
          aria-label={`${spoken(line.name)} for ${offer.points}`}
          onClick={() => onChoose(offer)}
        >
          <span>{spoken(line.name)}</span>
          <b>{offer.points}</b>
        </button>
      </li>
    );
  };
  const sections = [true, false].filter((isUpper) =>
    [...card.boxes, ...card.sums].some((line) => line.is_upper === isUpper),
  );
  return (
    <section class="score-card">
      <h2>{owner === "You" ? "Your card" : `${owner}'s card`}</h2>
      <div>
        {sections.map((isUpper) => (
          <ul>
            {card.boxes.filter((line) => line.is_upper === isUpper).map(box)}
            {card.sums.filter((line) => line.is_upper === isUpper).map((line) => written(line, "sum"))}
          </ul>
        ))}
      </div>
    </section>
  );
}
