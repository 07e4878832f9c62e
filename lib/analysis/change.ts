import { z } from "zod";
import { isLowerBetter, ruleOf } from "../boards/board";
import type { Figure } from "../boards/figure";
import type { Basis } from "../metrics/metrics";
import { isSameLength, LENGTH_KEYS, type Lengths, lengthsOf } from "../workload/lengths";

const MIN_CHANGE = 0.05;
const PROMPT_METRICS = new Set(["prefill_tps", "embed_tps", "ttft_s"]);

export type Verdict = "better" | "worse" | "level";

export const unlikeSchema = z
  .enum(["clock", "length", "version"])
  .describe(
    "Why a difference is no verdict: other clocks, lengths that can explain it, or a return to an older engine version.",
  );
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

/** Those that a metric's figure depends on enough to explain a change. */
function lengthsBehind(metric: string): (keyof Lengths)[] {
  if (ruleOf(metric).level === "any") return metric === "memory_gib" ? ["input", "depth"] : [];
  return PROMPT_METRICS.has(metric) ? ["input", "depth"] : [...LENGTH_KEYS];
}

/** A figure can move in proportion to a length that differs: a wait only with it, any other either way. */
function isExplainedByLength(metric: string, before: Figure, after: Figure): boolean {
  const [from, to] = [lengthsOf(before), lengthsOf(after)];
  const isWait = metric === "ttft_s" || metric === "e2e_s";
  const factors = lengthsBehind(metric).flatMap((key) => {
    const [was, is] = [from[key], to[key]];
    if (was === is || (!isWait && isSameLength(was, is))) return [];
    if (was === null || is === null) return [0, Number.POSITIVE_INFINITY];
    return isWait ? [is / was] : [is / was, was / is];
  });
  const ratio = after.value / before.value;
  return ratio >= Math.min(1, ...factors) * (1 - MIN_CHANGE) && ratio <= Math.max(1, ...factors) * (1 + MIN_CHANGE);
}

/** A change counts where it exceeds both 5% and the figures' own spread, and nothing else accounts for it. */
export function changeOf(metric: string, before: Figure, after: Figure): Change {
  const ratio = after.value / before.value;
  if (areOtherClocks(before.basis, after.basis)) return { ratio, verdict: null, unlike: "clock" };
  if (Math.abs(ratio - 1) <= MIN_CHANGE + Number.EPSILON || areLevel(withoutStrays(before), withoutStrays(after)))
    return { ratio, verdict: "level" };
  if (isExplainedByLength(metric, before, after)) return { ratio, verdict: null, unlike: "length" };
  return { ratio, verdict: ratio < 1 === isLowerBetter(metric) ? "better" : "worse" };
}

/** One stray result among many stretches their span, and must not hide a change in all the others. */
function withoutStrays(figure: Figure): Figure {
  return figure.bulk ? { ...figure, low: figure.bulk[0], high: figure.bulk[1] } : figure;
}

export const UNLIKE_LABELS: Record<Unlike, string> = {
  clock: "other clock",
  length: "other length",
  version: "older version",
};
