import { useEffect, useErrorBoundary, useRef } from "preact/hooks";

import { GameScreen } from "./GameScreen";
import { useStorageTrouble } from "./data/store";
import { Games } from "./home/Games";
import { Home } from "./home/Home";
import { type Route, useRoute } from "./route";
import { Die } from "./play/Die";
import { DeadEnd } from "./ui/DeadEnd";
import { Problem } from "./ui/Problem";

export function App() {
  const route = useRoute();
  const trouble = useStorageTrouble();
  const screen = "game" in route ? `${route.screen}/${route.game}` : route.screen;
  const main = useRef<HTMLElement>(null);
  const firstScreen = useRef(screen);

  // A screen reader starts again from the top, as it would on a new page.
  useEffect(() => {
    if (screen === firstScreen.current) return;
    firstScreen.current = "";
    if (main.current?.contains(document.activeElement) && document.activeElement !== main.current) return;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [screen]);

  return (
    <>
      <header class="masthead">
        <a class="brand" href="#/">
          <span aria-hidden="true">
            <Die face="5" />
          </span>
          sim
        </a>
        <nav aria-label="Site">
          <a href="#/games" aria-current={route.screen === "games" ? "page" : undefined}>
            All games
          </a>
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        {trouble && <Problem message={trouble} />}
        <Screen key={screen} route={route} />
      </main>
    </>
  );
}

function Screen({ route }: { route: Route }) {
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (error) return <DeadEnd title="Something went wrong" message={error instanceof Error ? error.message : ""} />;
  switch (route.screen) {
    case "home":
      return <Home />;
    case "games":
      return <Games />;
    case "lost":
      return <DeadEnd title="There is nothing here" message="This link is broken, or was cut short." />;
    default:
      return <GameScreen route={route} />;
  }
}
