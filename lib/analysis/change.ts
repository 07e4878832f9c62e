import { isLowerBetter } from "../board";
import type { Figure } from "../figure";

const LEAST_CHANGE = 0.05;

export type Verdict = "better" | "worse" | "level";

/** Whether two figures are closer than their spread: one's interval reaches the other's. */
export function areLevel(a: Figure, b: Figure): boolean {
  return (a.low ?? a.value) <= (b.high ?? b.value) && (b.low ?? b.value) <= (a.high ?? a.value);
}

/** A change counts where it exceeds both 5% and the figures' own spread. */
export function verdictOf(metric: string, before: Figure, after: Figure): Verdict {
  const ratio = after.value / before.value;
  if (Math.abs(ratio - 1) <= LEAST_CHANGE + Number.EPSILON || areLevel(before, after)) return "level";
  return ratio < 1 === isLowerBetter(metric) ? "better" : "worse";
}
