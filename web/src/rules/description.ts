// What the screens ask of a game's description.

import type { Description, Setting } from "../engine/protocol";

export function settingOf(game: Description, key: string): Setting | undefined {
  return game.settings.find((setting) => setting.key === key);
}
