// The table itself: any tiles or variables, the dice, and where the turn stands.

import type { Board, Frame, Offer, Scene } from "../engine/protocol";
import { Prose } from "../ui/Prose";
import { Terms } from "../ui/Terms";
import { counted, dice, grouped, spoken } from "../ui/words";
import { Die } from "./Die";
import { TileBox } from "./TileBox";
import { takesWith } from "./picking";
import { latest } from "./story";

/** A throw of real dice, as far as it has been tapped in. */
interface Entry {
  count: number;
  faces: string[];
  onChange: (faces: string[]) => void;
}

interface Props {
  frames: Frame[];
  frame: Frame;
  name: string;
  offers: Offer[];
  lit: string[];
  /** The places of the dice or tiles that have been tapped. */
  picked: number[];
  onPick: (place: number) => void;
  entry?: Entry;
}

export function Tabletop(props: Props) {
  const { frames, frame, name, offers, lit, picked, onPick, entry } = props;
  const { scene } = frame;
  const { board } = scene;
  const isEntering = entry && (entry.faces.length > 0 || scene.to_throw !== null);
  const takeable = takesWith(offers, picked).flatMap(({ pieces }) => pieces);
  return (
    <div class="tabletop">
      {board.kind === "tiles" && <TileBox open={board.open} lit={lit} picking={{ picked, takeable, onPick }} />}
      {board.kind === "program" && <Variables board={board} />}
      {board.kind === "race" && (
        <p class="turn-total">
          <span>Turn total</span> <b>{grouped(board.total)}</b>
        </p>
      )}
      {isEntering ? <Entered entry={entry} kept={keptDice(scene, picked)} /> : <Thrown {...props} />}
      <p class="says" role="status">
        <Prose text={latest(frames) ?? (name === "You" ? "You start." : `${name} starts.`)} />
      </p>
      <p class="standing">{[entry && request(entry, scene, name), ...standing(frame)].filter(Boolean).join(" · ")}</p>
      {board.kind === "program" && board.question !== null && (
        <p class="asked">
          {name !== "You" && `${name}: `}
          {spoken(board.question)}?
        </p>
      )}
    </div>
  );
}

function keptDice({ board, dice, to_throw }: Scene, picked: number[]): string[] {
  if (board.kind !== "card") return [];
  return dice.filter((_, place) => to_throw !== null || picked.includes(place));
}

function Thrown({ frames, frame: { scene, event }, offers, picked, onPick }: Props) {
  const lastThrow = frames.findLast(({ event }) => event === "throw" || event === "bust");
  // Between turns the last dice still lie there, but they are out of play.
  const isStale = scene.dice.length === 0;
  const faces = isStale ? (lastThrow?.scene.dice ?? []) : scene.dice;
  const canPick = offers.some(({ verb }) => verb === "keep");
  return (
    <div
      key={`${lastThrow?.moves}/${lastThrow?.scene.turn}/${lastThrow?.sentence}`}
      class={`dice tumbling ${isStale ? "stale" : ""}`}
      style={{ "--count": faces.length }}
    >
      {faces.map((face, place) =>
        canPick ? (
          <button type="button" aria-pressed={picked.includes(place)} onClick={() => onPick(place)}>
            <Die face={face} />
          </button>
        ) : (
          <Die face={face} isSpoilt={event === "bust"} />
        ),
      )}
    </div>
  );
}

function Entered({ entry: { count, faces, onChange }, kept }: { entry: Entry; kept: string[] }) {
  return (
    <div class="dice" style={{ "--count": kept.length + count }}>
      {kept.map((face) => (
        <span class="kept">
          <Die face={face} />
        </span>
      ))}
      {faces.map((face, place) => (
        <button type="button" aria-label={`Change the ${face}`} onClick={() => onChange(faces.toSpliced(place, 1))}>
          <Die face={face} />
        </button>
      ))}
      {Array.from({ length: count - faces.length }, () => (
        <span class="slot" />
      ))}
    </div>
  );
}

function Variables({ board }: { board: Extract<Board, { kind: "program" }> }) {
  const others = board.variables.filter(([name]) => name !== "scores" || !board.has_scores);
  return <Terms class="variables" pairs={others} />;
}

function request({ count, faces }: Entry, { to_throw, board }: Scene, name: string): string {
  if (faces.length > 0) return "Tap a die to change it";
  if (to_throw === null)
    return board.kind === "card" ? "Tap dice to keep, then the new ones" : "Or tap in the next throw";
  if (board.kind === "program" && board.sides[0] === "0") return "Tap in what fell, or what was drawn, counted from 0";
  if (board.kind === "program" && board.is_in_mid_throw) return "Tap in the next one";
  return `${name === "You" ? "Tap" : `${name}: tap`} in ${count > 1 ? dice(count) : "what fell"}`;
}

function standing({ scene: { board, turn }, event }: Frame): (string | false)[] {
  if (board.kind === "card")
    return [event !== "throw" && turn <= board.boxes.length && `${counted(board.rolls_left, "throw")} left`];
  if (board.kind !== "race") return [];
  return [
    board.is_reply ? "Last turn" : `Goal ${grouped(board.goal)}`,
    board.strikes !== null && counted(board.strikes, "strike"),
  ];
}
