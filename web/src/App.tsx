import { useEffect, useErrorBoundary, useRef } from "preact/hooks";

import { PartScreen } from "./PartScreen";
import { unreadable } from "./data/items";
import { isFull, useStorage } from "./data/storage";
import { Games } from "./home/Games";
import { Home } from "./home/Home";
import { Saved } from "./home/Saved";
import { Die } from "./play/Die";
import { GameScreen } from "./play/GameScreen";
import { type Route, useRoute } from "./route";
import { DeadEnd } from "./ui/DeadEnd";

const FULL = "This browser's storage is full or blocked, so your latest changes will be lost when this tab closes.";
const UNREADABLE = "Something that was stored here is damaged, or is from a newer version. It has been kept as it is.";

export function App() {
  const route = useRoute();
  useStorage();
  const isListed = route.screen === "home" || route.screen === "saved";
  const trouble = isFull() ? FULL : isListed && unreadable().length > 0 && UNREADABLE;
  const screen = JSON.stringify({ ...route, payload: undefined });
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
      <header class={route.screen === "game" ? "masthead in-game" : "masthead"}>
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
          <a href="#/saved" aria-current={route.screen === "saved" ? "page" : undefined}>
            Saved
          </a>
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        {trouble && (
          <p class="problem" role="alert">
            {trouble} <a href="#/saved">Make a backup</a>.
          </p>
        )}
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
    case "saved":
      return <Saved />;
    case "game":
      return <GameScreen id={route.id} />;
    case "lost":
      return <DeadEnd title="There is nothing here" message="This link is broken, or was cut short." />;
    default:
      return <PartScreen route={route} />;
  }
}
