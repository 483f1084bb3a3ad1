import { engines } from "../engine/client";
import { useAnswer } from "../engine/hooks";
import type { Grade, Measure, Moment } from "../engine/protocol";
import { Work } from "../ui/Work";
import { Prose } from "../ui/Prose";
import { counted } from "../ui/words";
import { MEASURES, amount, figure, isRate } from "./figures";

const PAR: Record<Measure, string> = {
  win_rate: "Chance to win with perfect play",
  target_rate: "Chance of the target with perfect play",
  mean_score: "Average score with perfect play",
  mean_turns: "Average turns with perfect play",
};
/** In a game that is won or lost, what a cause must come to for it to be called large. */
const MUCH = 0.25;

/** Chances that were gained and lost on the way can add up to more than a whole game, so they are told in words. */
function effect(measure: Measure, gain: number): string {
  if (gain === 0) return "no effect";
  if (!isRate(measure)) return `${amount(measure, gain)} ${gain > 0 ? "better" : "worse"}`;
  return `${gain > 0 ? "helped" : "hurt"} ${Math.abs(gain) > MUCH ? "a lot" : "a little"}`;
}

function outcome(share: number): string {
  return share === 1 ? "Won" : share === 0 ? "Lost" : "Tied";
}

export function Grades({ moment, names }: { moment: Moment; names: string[] }) {
  const asked = useAnswer(engines.advice, { ask: "grades", ...moment });
  if (!asked.answer) return <Work asked={asked} note="Grading the game…" />;
  const { measure, grades, caveat } = asked.answer;
  const isAllTold = moment.moves.every((move) => "throw" in move || "say" in move || "say_then" in move);
  return (
    <>
      {grades.map((grade) => (
        <OneGrade
          grade={isAllTold ? grade : { ...grade, account: null }}
          measure={measure}
          name={names[grade.seat] ?? ""}
        />
      ))}
      {caveat && <p class="note">{caveat}</p>}
    </>
  );
}

function OneGrade({ grade, measure, name }: { grade: Grade; measure: Measure; name: string }) {
  const { choices, mistakes, cost, worst, account } = grade;
  const isSummed = !isRate(measure) && worst.every((mistake) => mistake.measure === measure);
  const price = isSummed ? ` cost ${amount(measure, cost)}` : "";
  const largest = Math.max(1e-9, ...(account?.steps.map(({ gain }) => Math.abs(gain)) ?? []));
  return (
    <section class="card grade stack">
      <h2>{name === "You" ? "How you played" : `How ${name} played`}</h2>
      <p class="lead">
        {choices === 0 && "There was no real choice in this game."}
        {choices > 0 && mistakes === 0 && `No mistakes in ${counted(choices, "choice")}. That is perfect play.`}
        {mistakes > 0 && `${counted(mistakes, "mistake")} in ${counted(choices, "choice")}${price}.`}
      </p>
      {account && (
        <dl class="ledger account">
          <div>
            <dt>{PAR[measure]}</dt>
            <dd>{figure(measure, account.par)}</dd>
          </div>
          {account.steps.map(({ name, gain }) => (
            <div
              class={gain < 0 ? "step loss" : "step gain"}
              style={{ "--share": `${(100 * Math.abs(gain)) / largest}%` }}
            >
              <dt>{name}</dt>
              <dd>{effect(measure, gain)}</dd>
            </div>
          ))}
          <div class="sum">
            <dt>Result</dt>
            <dd>{isRate(measure) ? outcome(account.result) : figure(measure, account.result)}</dd>
          </div>
        </dl>
      )}
      {worst.length > 0 && (
        <div>
          <h3>{worst.length > 1 ? "The costliest mistakes" : "The mistake"}</h3>
          <ol class="findings">
            {worst.map(({ situation, made, best, measure, cost }) => (
              <li>
                <b>{best}</b> was better than <b>{made}</b>, by {amount(measure, cost)}
                {isRate(measure) && ` in the ${MEASURES[measure].toLowerCase()}`}.
                <small>
                  <Prose text={`${situation}.`} />
                </small>
              </li>
            ))}
          </ol>
        </div>
      )}
    </section>
  );
}
