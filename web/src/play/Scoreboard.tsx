import type { Frame } from "../engine/protocol";
import { grouped } from "../ui/words";
import { hasScores } from "./story";

export function Scoreboard({ frame, names, winners }: { frame: Frame; names: string[]; winners: number[] | null }) {
  const { board } = frame.scene;
  const race = board.kind === "race" ? board : undefined;
  const isTurnOver = frame.event === "bust" || frame.event === "gain" || frame.event === "no_gain";
  // Where points are stolen a score can fall as far as it can rise.
  const floor = Math.min(0, ...frame.scores);
  const share = (points: number) => (race ? `${(100 * points) / (race.goal - floor)}%` : undefined);
  return (
    <ol
      class="scoreboard"
      aria-label="Scores"
      style={{ "--across": frame.scores.length > 4 ? 3 : frame.scores.length }}
    >
      {frame.scores.map((score, seat) => {
        const isMoving = !winners && seat === frame.seat;
        return (
          <li class={winners?.includes(seat) ? "winner" : ""} aria-current={isMoving ? "true" : undefined}>
            <span class="name">{names[seat]}</span>
            {hasScores(board) ? <b>{grouped(score)}</b> : names.length > 1 && <small>number {seat}</small>}
            {race && (
              <span class="track" aria-hidden="true">
                <span class="banked" style={{ width: share(score - floor) }} />
                <span class="at-stake" style={{ width: share(isMoving && !isTurnOver ? race.total : 0) }} />
              </span>
            )}
          </li>
        );
      })}
    </ol>
  );
}
