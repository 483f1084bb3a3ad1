import { all } from "../data/items";
import { gameOf } from "../data/rules";
import { engines } from "../engine/client";
import { useAnswer } from "../engine/hooks";
import type { Listing } from "../engine/protocol";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Work";
import { useTitle } from "../ui/useTitle";
import { Invent } from "./Invent";
import { PartLinks } from "./PartLinks";

export function Games() {
  useTitle("All games");
  const { answer: games, failure } = useAnswer(engines.quick, { ask: "games" });
  const families = [...new Set(games?.map((game) => game.family))];
  return (
    <>
      <h1>All games</h1>
      {failure && <Problem message={failure.message} />}
      {!games && !failure && <Loading />}
      {families.map((family) => (
        <Shelf title={family} games={games?.filter((game) => game.family === family) ?? []} />
      ))}
      <OwnGames />
    </>
  );
}

function Shelf({ title, games }: { title: string; games: Listing[] }) {
  return (
    <section class="shelf">
      <h2>{title}</h2>
      <ul>
        {games.map((game) => (
          <li class="card">
            <h3>{game.title}</h3>
            <p>{game.about}.</p>
            <PartLinks game={game.name} title={game.title} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function OwnGames() {
  return (
    <section class="shelf">
      <h2>Your own games</h2>
      <ul>
        {all("rules").map((rules) => (
          <li class="card" key={rules.id}>
            <h3>{rules.name}</h3>
            <p />
            <PartLinks game={gameOf(rules)} title={rules.name} />
          </li>
        ))}
        <Invent />
      </ul>
    </section>
  );
}
