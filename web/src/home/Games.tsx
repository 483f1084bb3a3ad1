import { useState } from "preact/hooks";

import { savedId, unusedName } from "../data/games";
import { names, remove, save } from "../data/store";
import { engines } from "../engine/client";
import { useAnswer } from "../engine/hooks";
import type { Listing } from "../engine/protocol";
import { address } from "../route";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Work";
import { OpenFile } from "../ui/files";
import { useTitle } from "../ui/useTitle";
import { PartLinks } from "./PartLinks";
import ownGame from "./own-game.toml?raw";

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
  const [saved, setSaved] = useState(names("game"));
  const [problem, setProblem] = useState<string>();

  async function add(wanted: string, text: string): Promise<void> {
    const name = unusedName(wanted, saved);
    const checked = await engines.quick.ask({ ask: "describe", rules: { name, text, changes: {} } });
    if ("failure" in checked) return setProblem(checked.failure.message);
    save("game", name, { text });
    location.hash = address("lab", savedId(name));
  }

  function forget(name: string): void {
    if (!confirm(`Delete ${name}, with any game of it that is under way?`)) return;
    remove("game", name);
    for (const part of ["play", "table", "lab"] as const) remove(part, savedId(name));
    setSaved(names("game"));
  }

  return (
    <section class="shelf">
      <h2>Your own games</h2>
      <ul>
        {saved.map((name) => (
          <li class="card" key={name}>
            <h3>{name}</h3>
            <p>
              <button type="button" class="quiet" aria-label={`Delete ${name}`} onClick={() => forget(name)}>
                Delete
              </button>
            </p>
            <PartLinks game={savedId(name)} title={name} />
          </li>
        ))}
        <li class="card invitation">
          <h3>Make a game</h3>
          <p>Start from an example, open a game file, or change the rules of any game above and save them.</p>
          <div class="row">
            <button type="button" onClick={() => void add("My game", ownGame)}>
              Start from an example
            </button>
            <OpenFile
              label="Open a game file"
              accept=".toml,.txt"
              onOpen={(name, text) => void add(name.replace(/\.\w+$/, ""), text)}
            />
          </div>
          {problem && <Problem message={problem} />}
        </li>
      </ul>
    </section>
  );
}
