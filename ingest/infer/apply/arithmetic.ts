import type { MetricId } from "@/lib/metrics/metrics";
import type { Source } from "@/lib/results/reading";
import type { Statement } from "../conditions/conditions";
import { centreOf, type Measured } from "./measurements";

const SPEEDS = new Set<MetricId>(["decode_tps", "e2e_tps", "output_tps", "tpot_s"]);
/** Fewer tokens than this time the transport, not the model. */
const FEWEST_TOKENS = 8;

export function centreIn(measurements: Measured[], metric: MetricId): number | undefined {
  return centreOf(measurements.find((measured) => measured.metric === metric));
}

/**
 * Reasoning that is not streamed is generated before the first visible token, so counting it over the time after that
 * token inflates the speed. It was hidden if it fits into the wait at the speed claimed.
 */
export function hidesReasoning({ facts, tally }: Statement, measurements: Measured[]): boolean {
  const [ttft, total] = [centreIn(measurements, "ttft_s"), centreIn(measurements, "e2e_s")];
  if (!tally.reasoning_tokens || !ttft || !total || !facts.output) return false;
  // Behind other streams a long wait is queueing.
  if ((facts.concurrency ?? 1) > 1 && tally.reasoning_tokens < facts.output / 2) return false;
  const naive = facts.output / Math.max(total - ttft, 1e-9);
  const tpot = centreIn(measurements, "tpot_s");
  const claimed = centreIn(measurements, "decode_tps") ?? (tpot ? 1 / tpot : naive);
  return tally.reasoning_tokens / ttft <= naive && Math.abs(claimed / naive - 1) < 0.15;
}

/** The speeds that follow exactly from an entry's own counts and times, where the file gives none. */
export function speedsFromCounts(
  statement: Statement,
  measurements: Measured[],
  sourceOf: (time: string) => Source | undefined,
): Measured[] {
  const { facts, tally } = statement;
  const derived: Measured[] = [];
  const derive = (
    metric: MetricId,
    tokens: number | undefined,
    seconds: number | undefined,
    source: Source | undefined,
    note: string,
  ): void => {
    if (tokens && seconds && seconds > 0 && source)
      derived.push({ metric, value: tokens / seconds, stats: {}, basis: "derived", source, note });
  };
  if (
    (tally.input_tokens ?? 0) >= 4 * FEWEST_TOKENS &&
    !measurements.some(({ metric }) => metric === "prefill_tps" || metric === "embed_tps")
  ) {
    derive(
      "prefill_tps",
      tally.input_tokens,
      tally.prefill_time,
      sourceOf("prefill_time"),
      "Prompt tokens over the time spent on them.",
    );
  }
  if (measurements.some(({ metric }) => SPEEDS.has(metric))) return derived;
  derive(
    "output_tps",
    tally.total_output_tokens,
    tally.duration,
    sourceOf("duration"),
    "All generated tokens over the test's duration.",
  );
  const request = measurements.find(({ metric }) => metric === "e2e_s");
  const wait = measurements.find(({ metric }) => metric === "ttft_s")?.value;
  const tokens = tally.output_tokens ?? 0;
  // Beside several streams, a bare count may be one request's or the sum of all.
  if (tokens < FEWEST_TOKENS || ((facts.concurrency ?? 1) > 1 && !wait)) return derived;
  derive("e2e_tps", tokens, request?.value ?? undefined, request?.source, "Generated tokens over the request's time.");
  if (tally.decode_time)
    derive(
      "decode_tps",
      tokens,
      tally.decode_time,
      sourceOf("decode_time"),
      "Generated tokens over the time spent generating.",
    );
  // A reply that arrives in one burst after the wait was buffered, and its tail says nothing about the model.
  else if (wait && request?.value && !tally.reasoning_tokens && request.value - wait > 0.02 * request.value) {
    derive(
      "decode_tps",
      tokens - 1,
      request.value - wait,
      request.source,
      "Tokens after the first over the time after it.",
    );
  }
  return derived;
}
