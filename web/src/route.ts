// The address's fragment says which screen is shown, so Back and Forward work and no server is asked.

import { useEffect, useState } from "preact/hooks";

export const PARTS = { play: "Play", table: "At the table", lab: "Lab" } as const;
export type Part = keyof typeof PARTS;

export interface GameRoute {
  screen: Part;
  /** A built-in game's name, or `~` and the name of a saved one. */
  game: string;
  /** What a link carries. */
  payload?: string;
}

export type Route = { screen: "home" } | { screen: "games" } | { screen: "lost" } | GameRoute;

export function address(part: Part, game: string, payload?: string): string {
  return ["#", part, encodeURIComponent(game), ...(payload === undefined ? [] : [payload])].join("/");
}

function parse(fragment: string): Route {
  const [, screen = "", game, payload] = fragment.split("/");
  if (screen === "" && fragment.length <= 2) return { screen: "home" };
  if (screen === "games") return { screen };
  if (!Object.hasOwn(PARTS, screen) || !game) return { screen: "lost" };
  try {
    return { screen: screen as Part, game: decodeURIComponent(game), payload };
  } catch {
    return { screen: "lost" };
  }
}

export function useRoute(): Route {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const follow = () => setFragment(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return parse(fragment);
}
