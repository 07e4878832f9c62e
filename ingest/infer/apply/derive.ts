import type { MetricId } from "@/lib/metrics/metrics";
import type { Counts } from "../conditions/conditions";
import { errorOf, type Terms } from "../fields/observation";
import type { Meaning } from "../resolve/verdict";
import { type Leaf, sourceOf } from "../tree/tree";
import { LENGTH, TOLERANCE } from "../vocabulary/thresholds";
import type { Measured } from "./measurements";

/**
 * Reasoning that is not streamed is generated before the first visible token, so counting it over the time after that
 * token inflates the speed. It was hidden if it fits into the wait at the speed claimed.
 */
export function hidesReasoning({
  reasoning_tokens: hidden,
  ttft,
  latency,
  output,
  users,
  decode,
  tpot,
}: Terms): boolean {
  // Behind other streams a long wait is queueing.
  if (!hidden || (users > 1 && hidden < output / 2)) return false;
  const naive = output / Math.max(latency - ttft, 1e-9);
  return hidden / ttft <= naive && Math.abs((decode || 1 / tpot || naive) / naive - 1) < TOLERANCE.sameFigure;
}

/** The speeds that follow exactly from a record's own counts and times, where the file gives none. */
export function speedsFromCounts(
  counts: Counts,
  terms: Terms,
  given: Measured[],
  leafOf: (time: Meaning) => Leaf | undefined,
): Measured[] {
  const derived: Measured[] = [];
  const has = (...metrics: MetricId[]): boolean => given.some(({ metric }) => metrics.includes(metric));
  const derive = (metric: MetricId, value: number, time: Meaning, note: string): void => {
    const leaf = leafOf(time);
    if (leaf && value > 0 && Number.isFinite(value))
      derived.push({ metric, value, stats: {}, basis: "derived", source: sourceOf(leaf), slot: leaf.slot, note });
  };
  const { input_tokens: input = NaN, output_tokens: tokens = NaN } = counts;
  if (input >= LENGTH.shortestPrompt / 2 && !has("prefill_tps", "embed_tps"))
    derive("prefill_tps", input / terms.prefill_time, "prefill_time", "Prompt tokens over the time spent on them.");
  if (terms.users === 1 && !has("e2e_tps") && errorOf(terms.sum * terms.latency, terms.output) < TOLERANCE.exact)
    derive("e2e_tps", terms.sum, "output_tps", "A batch of one: its throughput is the tokens over the request's time.");
  if (has("decode_tps", "e2e_tps", "output_tps", "tpot_s")) return derived;
  derive(
    "output_tps",
    terms.total_output_tokens / terms.duration,
    "duration",
    "All generated tokens over the test's duration.",
  );
  // The ratio of two medians is no request's speed.
  const [latency = NaN, wait = NaN] = (["e2e_s", "ttft_s"] as const).map(
    (time) => given.find(({ metric }) => metric === time)?.value ?? NaN,
  );
  // Beside several streams, a bare count may be one request's or the sum of all. It may also leave out reasoning.
  if (!(tokens >= LENGTH.fewestTimed) || (terms.users > 1 && !wait) || terms.reasoning_tokens > tokens) return derived;
  derive("e2e_tps", tokens / latency, "e2e_s", "Generated tokens over the request's time.");
  if (terms.decode_time)
    derive("decode_tps", tokens / terms.decode_time, "decode_time", "Generated tokens over the time spent generating.");
  // A reply that arrives in one burst after the wait was buffered, and its tail says nothing about the model.
  else if (!terms.reasoning_tokens && latency - wait > 0.02 * latency)
    derive("decode_tps", (tokens - 1) / (latency - wait), "e2e_s", "Tokens after the first over the time after it.");
  return derived;
}
