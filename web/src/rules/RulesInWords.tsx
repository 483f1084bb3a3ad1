import type { Description } from "../engine/protocol";
import { Prose } from "../ui/Prose";
import { Terms } from "../ui/Terms";
import { grouped, spoken } from "../ui/words";
import { groupName } from "./ScoringSheet";

const EFFECTS: Partial<Record<string, string>> = {
  bust: "busts",
  wipe: "wipes out your score",
  again: "must throw again",
};

/** What each kind of throw does, as the game's file has it. */
function scoring({ keep = [], faces = [], throws = [], strikes }: Description["lists"]): [string, string][] {
  const scored = faces.flatMap((face) => (typeof face === "object" && face.points ? [face] : []));
  return [
    ...keep.map((group): [string, string] => [groupName(String(group.with)), grouped(Number(group.points))]),
    ...scored.map((face): [string, string] => [spoken(String(face.name)), String(face.points)]),
    ...throws.map((it): [string, string] => {
      const conditions = [
        it.with && groupName(String(it.with)).replace("Each", "Any"),
        it.total && `Total of ${it.total}`,
      ];
      const effects = [
        it.points !== undefined && `scores ${it.points}`,
        it.times && `scores ${it.times} times its sum`,
        it.then && EFFECTS[it.then],
      ];
      return [conditions.filter(Boolean).join(", ") || "Any other throw", effects.filter(Boolean).join(", ")];
    }),
    ...(strikes ? [[`${strikes.limit} × ${strikes.face} in a turn`, "busts"] as [string, string]] : []),
  ];
}

export function RulesInWords({ game }: { game: Description }) {
  const lines = scoring(game.lists);
  return (
    <section class="card rules">
      <h2>How to play</h2>
      {lines.length > 0 && game.about && <p>{game.about.replace(/\.?$/, ".")}</p>}
      <p>
        <Prose text={game.words.join(" ")} />
      </p>
      {lines.length > 0 && <Terms class="ledger" pairs={lines} />}
    </section>
  );
}
