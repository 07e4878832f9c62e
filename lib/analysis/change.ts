import { z } from "zod";
import { isLowerBetter } from "../board";
import type { Figure } from "../figure";
import type { Basis } from "../metrics";

const LEAST_CHANGE = 0.05;

export type Verdict = "better" | "worse" | "level";

export const unlikeSchema = z
  .enum(["clock", "length"])
  .describe("Why a difference is no verdict: the two were timed on other clocks, or their lengths can explain it.");
export type Unlike = z.infer<typeof unlikeSchema>;

export interface Change {
  ratio: number;
  /** Null where the two are unlike. */
  verdict: Verdict | null;
  unlike?: Unlike;
}

/** Whether two figures are closer than their spread: one's interval reaches the other's. */
export function areLevel(a: Figure, b: Figure): boolean {
  return (a.low ?? a.value) <= (b.high ?? b.value) && (b.low ?? b.value) <= (a.high ?? a.value);
}

/** An engine's clock leaves out what a client's includes, so the step from one to the other is no change of speed. */
export function areOtherClocks(a: Basis, b: Basis): boolean {
  return a !== null && b !== null && (a === "engine") !== (b === "engine");
}

/** A class spans lengths of up to twice each other, and a wait grows with them. */
function isExplainedByLength(metric: string, before: Figure, after: Figure): boolean {
  if (metric !== "ttft_s" && metric !== "e2e_s") return false;
  const grown = (key: "context" | "output_tokens"): number =>
    before[key] && after[key] ? after[key] / before[key] : 1;
  const factors = [1, grown("context"), metric === "e2e_s" ? grown("output_tokens") : 1];
  const ratio = after.value / before.value;
  return ratio >= Math.min(...factors) * (1 - LEAST_CHANGE) && ratio <= Math.max(...factors) * (1 + LEAST_CHANGE);
}

/** A change counts where it exceeds both 5% and the figures' own spread, and nothing else accounts for it. */
export function changeOf(metric: string, before: Figure, after: Figure): Change {
  const ratio = after.value / before.value;
  if (areOtherClocks(before.basis, after.basis)) return { ratio, verdict: null, unlike: "clock" };
  if (Math.abs(ratio - 1) <= LEAST_CHANGE + Number.EPSILON || areLevel(withoutStrays(before), withoutStrays(after)))
    return { ratio, verdict: "level" };
  if (isExplainedByLength(metric, before, after)) return { ratio, verdict: null, unlike: "length" };
  return { ratio, verdict: ratio < 1 === isLowerBetter(metric) ? "better" : "worse" };
}

/** One stray result among many stretches their span, and must not hide a change in all the others. */
function withoutStrays(figure: Figure): Figure {
  return figure.bulk ? { ...figure, low: figure.bulk[0], high: figure.bulk[1] } : figure;
}

export const UNLIKE_LABELS: Record<Unlike, string> = { clock: "other clock", length: "other length" };
