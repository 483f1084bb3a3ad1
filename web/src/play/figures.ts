// Figures and costs in words.

import type { Measure } from "../engine/protocol";

export const MEASURES: Record<Measure, string> = {
  win_rate: "Chance to win",
  target_rate: "Chance of target",
  mean_score: "Expected score",
  mean_turns: "Expected turns",
};

export function isRate(measure: Measure): boolean {
  return measure === "win_rate" || measure === "target_rate";
}

function decimals(value: number, digits: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: digits });
}

/** A chance is never rounded to a certainty. */
export function figure(measure: Measure, value: number, isEstimate = false): string {
  if (!isRate(measure)) return (isEstimate ? "≈" : "") + decimals(value, isEstimate ? 1 : 2);
  if (value > 0 && value < 0.001) return "<0.1%";
  if (value < 1 && value > 0.999) return ">99.9%";
  return `${isEstimate ? "≈" : ""}${decimals(100 * value, 1)}%`;
}

/** A difference, with its unit. */
export function amount(measure: Measure, size: number): string {
  const scaled = Math.abs(isRate(measure) ? 100 * size : size);
  const number = scaled > 0 && scaled < 0.005 ? "under 0.01" : decimals(scaled, scaled < 10 ? 2 : 1);
  if (isRate(measure)) return `${number}%`;
  return `${number} ${measure === "mean_turns" ? "turn" : "point"}${number === "1" ? "" : "s"}`;
}
