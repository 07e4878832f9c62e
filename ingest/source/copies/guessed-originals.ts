import { isGuess } from "@/lib/results/evidence";
import type { Measurement } from "@/lib/results/reading";
import type { Result } from "./results";

// A copy's own words can say what a figure is. They cannot settle the conditions that its original leaves in doubt.

/** Whether a result's load, lengths or setup may be a guess, and not only its metrics. */
export function hasGuessedConditions({ point, document }: Result): boolean {
  return (
    point.measurements.every(isGuess) &&
    document.reading.fields.some((field) => isGuess(field) && field.role?.as !== "metric")
  );
}

/** Whether a copy takes for granted what its original speaks against. Flat rows say in full what they are. */
function assumesTooMuch({ point, document }: Result, original: Result): boolean {
  if (!point.concurrency_assumed || document.reading.formats.includes("flat-rows")) return false;
  const { concurrency, failed, phase } = original.point;
  return concurrency !== 1 || Boolean(failed) || phase !== point.phase || hasGuessedConditions(original);
}

/** Whether a figure of an original may count in place of one of its copy. A guess seldom may, for one that is none. */
export function mayReplace(
  [original, own]: [Result, Measurement | null],
  [copy, repeated]: [Result, Measurement],
): boolean {
  return own === null || !isGuess(own) || isGuess(repeated) || assumesTooMuch(copy, original);
}
