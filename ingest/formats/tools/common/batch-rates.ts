import type { DraftMeasurement } from "@/ingest/draft";

type Rate = Omit<DraftMeasurement, "metric"> | null;

/** Tokens of all streams over the generation phase alone. At one stream that is the decode speed as well. */
export function generationRates(rate: Rate, streams: number | null): DraftMeasurement[] {
  if (!rate) return [];
  const summed: DraftMeasurement = { ...rate, metric: "output_tps", target: "decode_phase" };
  return streams === 1 ? [{ ...rate, metric: "decode_tps" }, summed] : [summed];
}

/** Prompt tokens of all streams over the time that they took together. */
export function promptRate(rate: Rate, streams: number | null): DraftMeasurement | null {
  return rate && { ...rate, metric: "prefill_tps", target: streams === 1 ? null : "all_streams" };
}
