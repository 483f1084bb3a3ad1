// One part of one game, by its address or by a link.

import { useMemo } from "preact/hooks";

import { readLink } from "./data/link";
import { rulesOf } from "./data/rules";
import { useDescription } from "./engine/hooks";
import { Lab } from "./lab/Lab";
import { isUnlinked } from "./lab/runs";
import { OpenGame } from "./play/OpenGame";
import type { GameRoute } from "./route";
import { DeadEnd } from "./ui/DeadEnd";
import { Loading } from "./ui/Work";

export function PartScreen({ route }: { route: GameRoute }) {
  const { payload } = route;
  const link = useMemo(() => (payload === undefined || isUnlinked(payload) ? undefined : readLink(payload)), [payload]);
  const linked = link && "content" in link ? link.content : undefined;
  const linkedRules = (linked?.experiment ?? linked?.sitting)?.rules;
  const own = rulesOf(route.game);
  const rules = route.screen === "lab" ? (own ?? linkedRules) : (linkedRules ?? own);
  const described = useDescription(rules);

  if (link && "error" in link) return <DeadEnd title="This link cannot be opened" message={link.error} />;
  if (!rules) {
    const message = "This browser has no saved game of that name. Ask for a link made with “Copy link”.";
    return <DeadEnd title="There is no such game" message={message} />;
  }
  const { answer, latest, failure } = described;
  // Rules with a fault can be mended in the lab.
  if (route.screen === "lab" && (latest ?? (failure && rules.text !== undefined))) {
    return <Lab route={route} base={rules} game={latest} linked={linked?.experiment} />;
  }
  if (failure) return <DeadEnd title="This game cannot be opened" message={failure.message} />;
  if (!answer) return <Loading />;
  return <OpenGame key={payload} route={route} rules={rules} game={answer} linked={linked?.sitting} />;
}
