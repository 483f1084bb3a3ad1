// The frame around one part of one game: its title, and the way to its other parts.

import { useMemo } from "preact/hooks";

import { rulesOf, savedName } from "./data/games";
import { readLink } from "./data/link";
import { useDescription } from "./engine/hooks";
import { Lab } from "./lab/Lab";
import { type GameRoute, PARTS, type Part, address } from "./route";
import { PlayScreen } from "./play/PlayScreen";
import { DeadEnd } from "./ui/DeadEnd";
import { Loading } from "./ui/Work";
import { useTitle } from "./ui/useTitle";

export function GameScreen({ route }: { route: GameRoute }) {
  const link = useMemo(() => (route.payload === undefined ? undefined : readLink(route.payload)), [route.payload]);
  const own = rulesOf(route.game);
  const linked = link && "content" in link ? link.content : undefined;
  const rules = own ?? (linked?.experiment ?? linked?.sitting)?.rules;
  const { answer: game, failure } = useDescription(rules);
  const title = savedName(route.game) ?? game?.title;
  useTitle(title && `${title}: ${PARTS[route.screen]}`);

  if (link && "error" in link) return <DeadEnd title="This link cannot be opened" message={link.error} />;
  if (!rules) {
    const message = "This browser has no saved game of that name. Ask for a link made with “Copy link”.";
    return <DeadEnd title="There is no such game" message={message} />;
  }
  if (failure) return <DeadEnd title="This game cannot be opened" message={failure.message} />;
  if (!game) return <Loading />;

  return (
    <>
      <div class="game-head">
        <h1>{title}</h1>
        {own && (
          <nav class="segments" aria-label="Parts">
            {Object.entries(PARTS).map(([part, name]) => (
              <a href={address(part as Part, route.game)} aria-current={part === route.screen ? "page" : undefined}>
                {name}
              </a>
            ))}
          </nav>
        )}
      </div>
      {route.screen === "lab" ? (
        <Lab route={route} rules={rules} game={game} linked={linked?.experiment} />
      ) : (
        <PlayScreen key={route.payload} route={route} rules={rules} game={game} linked={linked?.sitting} />
      )}
    </>
  );
}
