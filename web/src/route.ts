// The address's fragment says which screen is shown, so Back and Forward work and no server is asked.

import { useEffect, useState } from "preact/hooks";

export const PARTS = { play: "Play", table: "At the table", lab: "Lab" } as const;
export type Part = keyof typeof PARTS;

export interface GameRoute {
  screen: Part;
  /** A built-in game's name, or `~` and the identity of saved rules. */
  game: string;
  /** What a link carries. */
  payload?: string;
}

export type Route = { screen: "home" | "games" | "saved" | "lost" } | { screen: "game"; id: string } | GameRoute;

export function address(part: Part, game: string, payload?: string): string {
  return ["#", part, encodeURIComponent(game), ...(payload === undefined ? [] : [payload])].join("/");
}

export function gameAddress(id: string): string {
  return `#/game/${encodeURIComponent(id)}`;
}

/** An open dialog has an entry in the history, whose place the next screen takes. */
export function go(address: string): void {
  if (history.state) location.replace(address);
  else location.hash = address;
}

function parse(fragment: string): Route {
  const [, screen = "", game, payload] = fragment.split("/");
  if (screen === "" && fragment.length <= 2) return { screen: "home" };
  if (screen === "games" || screen === "saved") return { screen };
  if (!game) return { screen: "lost" };
  try {
    if (screen === "game") return { screen, id: decodeURIComponent(game) };
    if (!Object.hasOwn(PARTS, screen)) return { screen: "lost" };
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
