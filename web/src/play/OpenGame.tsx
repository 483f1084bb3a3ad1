// Goes on to the game that an address means: the one that a link began, the last one under way, or else a new one.

import { useEffect } from "preact/hooks";

import { isOver } from "../data/games";
import { all } from "../data/items";
import { fingerprint } from "../data/link";
import type { ItemOf, Rules, SavedGame } from "../data/schemas";
import type { Description } from "../engine/protocol";
import { type GameRoute, gameAddress } from "../route";
import { begin, newGame, partOf } from "./savedGames";

interface Props {
  route: GameRoute;
  rules: Rules;
  game: Description;
  linked?: SavedGame;
}

function addressOf({ route, rules, game, linked }: Props): string {
  const from = linked && fingerprint(route.payload ?? "");
  const isMeant = ({ of, sitting, ...item }: ItemOf<"game">) =>
    from ? item.from === from : of === route.game && partOf(sitting) === route.screen && !item.from;
  const last = all("game").find(isMeant);
  if (linked) return last ? gameAddress(last.id) : begin(route.game, linked, from);
  const isOutdated =
    last?.sitting.moves.length === 0 && rules.text !== undefined && last.sitting.rules.text !== rules.text;
  if (last && !isOver(last) && !isOutdated) return gameAddress(last.id);
  return begin(route.game, newGame(rules, game, route.screen === "table"));
}

export function OpenGame(props: Props) {
  // eslint-disable-next-line hooks/exhaustive-deps -- It must make only one game.
  useEffect(() => location.replace(addressOf(props)), []);
  return null;
}
