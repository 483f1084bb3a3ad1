// The table itself: any tiles, the dice, and where the turn stands.

import type { Frame, Scene } from "../engine/protocol";
import { counted, dice, grouped } from "../ui/words";
import { Die } from "./Die";
import { TileBox } from "./TileBox";

interface Props {
  frames: Frame[];
  scene: Scene;
  lit: string[];
  /** The places of the dice that are picked, where there are dice to keep. */
  picked?: number[];
  onPick: (place: number) => void;
  says: string;
}

export function Tabletop({ frames, scene, lit, picked, onPick, says }: Props) {
  const { board } = scene;
  const lastThrow = frames.findLastIndex(({ event }) => event === "throw" || event === "bust");
  const thrown = frames[lastThrow];
  const isSpoilt = frames.at(-1)?.event === "bust";
  // Between turns the last dice still lie there, but they are out of play.
  const isStale = scene.dice.length === 0;
  const faces = isStale ? (thrown?.scene.dice ?? []) : scene.dice;
  return (
    <div class="tabletop">
      {board.kind === "tiles" && <TileBox open={board.open} lit={lit} />}
      {board.kind === "race" && (
        <p class="turn-total">
          <span>Turn total</span> <b>{grouped(board.total)}</b>
        </p>
      )}
      <div
        key={`${thrown?.moves}/${lastThrow}`}
        class={`dice tumbling ${isStale ? "stale" : ""}`}
        style={{ "--count": Math.max(faces.length, 4) }}
      >
        {faces.map((face, place) =>
          picked ? (
            <button type="button" aria-pressed={picked.includes(place)} onClick={() => onPick(place)}>
              <Die face={face} />
            </button>
          ) : (
            <Die face={face} isSpoilt={isSpoilt} />
          ),
        )}
      </div>
      <p class="says" role="status">
        {says}
      </p>
      <p class="standing">{standing(scene)}</p>
    </div>
  );
}

function standing({ board, turn }: Scene): string {
  if (board.kind === "tiles") return "";
  if (board.kind === "card") {
    return turn > board.boxes.length
      ? ""
      : `Turn ${turn} of ${board.boxes.length} · ${counted(board.rolls_left, "throw")} left`;
  }
  const parts = [
    board.is_reply ? "Last turn" : `Goal ${grouped(board.goal)}`,
    board.dice > 1 && dice(board.dice),
    board.strikes !== null && counted(board.strikes, "strike"),
  ];
  return parts.filter(Boolean).join(" · ");
}
