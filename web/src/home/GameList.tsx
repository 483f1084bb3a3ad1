import { isOver, isPlayed } from "../data/games";
import { all, discard } from "../data/items";
import type { ItemOf } from "../data/schemas";
import { partOf } from "../play/savedGames";
import { PARTS, gameAddress } from "../route";

/** Those that have had a move, the latest first. */
export function playedGames(areOver: boolean): ItemOf<"game">[] {
  return all("game").filter((game) => isPlayed(game) && isOver(game) === areOver);
}

export function titleOf({ summary, sitting }: ItemOf<"game">): string {
  return summary?.title ?? sitting.rules.name;
}

export function when(time: number): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

export function GameList({ title, games, canDelete }: { title: string; games: ItemOf<"game">[]; canDelete?: boolean }) {
  if (games.length === 0) return null;
  return (
    <section class="listing" aria-label={title}>
      <h2>{title}</h2>
      <ul>
        {games.map((game) => (
          <li key={game.id}>
            <a href={gameAddress(game.id)}>
              <strong>{titleOf(game)}</strong>
              <span>{game.summary?.line}</span>
              <small>
                {PARTS[partOf(game.sitting)]} · {when(game.changed)}
              </small>
            </a>
            {canDelete && <DeleteButton name={titleOf(game)} onClick={() => discard(game)} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function DeleteButton({ name, onClick }: { name: string; onClick: () => void }) {
  return (
    <button type="button" class="quiet" aria-label={`Delete ${name}`} onClick={onClick}>
      Delete
    </button>
  );
}
