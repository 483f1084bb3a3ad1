import { engines } from "../engine/client";
import { useAnswer } from "../engine/hooks";
import type { Grade, Measure, Moment } from "../engine/protocol";
import { Work } from "../ui/Work";
import { counted } from "../ui/words";

const COST: Record<Measure, (cost: string) => string> = {
  win_rate: (cost) => `gave away chances to win that add up to ${cost}`,
  target_rate: (cost) => `gave away chances of the target that add up to ${cost}`,
  mean_score: (cost) => `cost ${cost} points`,
  mean_turns: (cost) => `cost ${cost} turns`,
};
const PAR: Record<Measure, string> = {
  win_rate: "Chance to win with perfect play",
  target_rate: "Chance of the target with perfect play",
  mean_score: "Average score with perfect play",
  mean_turns: "Average turns with perfect play",
};

export function Grades({ moment, names }: { moment: Moment; names: string[] }) {
  const asked = useAnswer(engines.game, { ask: "grades", ...moment });
  if (!asked.answer) return <Work asked={asked} note="Grading the game…" />;
  const { measure, grades, caveat } = asked.answer;
  return (
    <>
      {grades.map((grade) => (
        <OneGrade grade={grade} measure={measure} name={names[grade.seat] ?? ""} />
      ))}
      {caveat && <p class="note">{caveat}</p>}
    </>
  );
}

function OneGrade({ grade, measure, name }: { grade: Grade; measure: Measure; name: string }) {
  const { choices, mistakes, cost, worst, account } = grade;
  const largest = Math.max(1e-9, ...(account?.steps.map(({ gain }) => Math.abs(gain)) ?? []));
  return (
    <section class="card grade stack">
      <h2>{name === "You" ? "How you played" : `How ${name} played`}</h2>
      <p class="lead">
        {choices === 0 && "There was no real choice in this game."}
        {choices > 0 && mistakes === 0 && `No mistakes in ${counted(choices, "choice")}. That is perfect play.`}
        {mistakes > 0 && `${counted(mistakes, "mistake")} in ${counted(choices, "choice")} ${COST[measure](cost)}.`}
      </p>
      {account ? (
        <dl class="ledger account">
          <div>
            <dt>{PAR[measure]}</dt>
            <dd>{account.par}</dd>
          </div>
          {account.steps.map(({ name, shown, gain }) => (
            <div
              class={gain < 0 ? "step loss" : "step gain"}
              style={{ "--share": `${(100 * Math.abs(gain)) / largest}%` }}
            >
              <dt>{name}</dt>
              <dd>{shown}</dd>
            </div>
          ))}
          <div class="sum">
            <dt>Result</dt>
            <dd>{account.result}</dd>
          </div>
        </dl>
      ) : (
        <p class="note">With three or more players, luck cannot be told exactly from the others' play.</p>
      )}
      {worst.length > 0 && (
        <div>
          <h3>{worst.length > 1 ? "The costliest mistakes" : "The mistake"}</h3>
          <ol class="findings">
            {worst.map(({ situation, made, best, cost }) => (
              <li>
                <b>{best}</b> was better than <b>{made}</b>, by {cost}.<small>{situation}.</small>
              </li>
            ))}
          </ol>
        </div>
      )}
    </section>
  );
}
