import type { Board, CardLine, Offer } from "../engine/protocol";
import { grouped, spoken } from "../ui/words";

interface Props {
  owner: string;
  card: Extract<Board, { kind: "card" }>;
  offers: Offer[];
  onChoose: (offer: Offer) => void;
  /** Where real dice have not been tapped in, an open box takes its points as they are typed. */
  onWrite?: (box: string) => void;
}

/** The card of the player whose turn it is. The upper boxes come first, and the rest flow on into the second column. */
export function ScoreCard({ owner, card, offers, onChoose, onWrite }: Props) {
  const cells = ({ name }: CardLine, points: number | null) => (
    <>
      <span>{spoken(name)}</span>
      <b>{points === null ? "" : grouped(points)}</b>
    </>
  );
  const box = (line: CardLine) => {
    const offer = offers.find(({ verb, choice }) => verb === "fill" && choice === line.name);
    const act = offer ? () => onChoose(offer) : line.points === null && onWrite && (() => onWrite(line.name));
    if (!act) return <li class="box">{cells(line, line.points)}</li>;
    return (
      <li>
        <button
          type="button"
          class={offer?.points ? "scores" : ""}
          aria-label={offer ? `${spoken(line.name)} for ${offer.points}` : `Write in ${spoken(line.name)}`}
          onClick={act}
        >
          {cells(line, offer?.points ?? null)}
        </button>
      </li>
    );
  };
  const [upper, bonus] = card.sums.filter((line) => line.is_upper);
  const lines = [
    ...card.boxes.filter((line) => line.is_upper).map(box),
    upper && bonus && (
      <li class="sum">{cells(bonus.points ? { ...bonus, name: "bonus" } : bonus, bonus.points ?? upper.points)}</li>
    ),
    ...card.boxes.filter((line) => !line.is_upper).map(box),
  ].filter(Boolean);
  return (
    <ul
      class="score-card"
      aria-label={owner === "You" ? "Your card" : `${owner}'s card`}
      style={{ "--rows": Math.ceil(lines.length / 2) }}
    >
      {lines}
    </ul>
  );
}
