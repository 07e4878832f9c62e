import { max, mean, min, quantileSorted, standardDeviation, sum } from "simple-statistics";
import type { DraftMeasurement, DraftPoint, DraftRun } from "@/ingest/draft";
import type { Field } from "@/ingest/field";
import type { MetricId } from "@/lib/metrics/metrics";
import { offeredLoad, runOfRequests, tokensPerRequest } from "../common/requests";

// GuideLLM 0.1 saves each request's timings, in seconds, and no summary.

interface Request {
  start: number;
  end: number;
  ttft: number | null;
  gaps: number[];
  promptTokens: number;
  outputTokens: number;
}

function requestsIn(results: Field): Request[] {
  return results.items().flatMap((result) => {
    const [start, end] = [result.get("start_time").number(), result.get("end_time").number()];
    const gaps = result.get("decode_times", "data").value;
    if (start === null || end === null) return [];
    return {
      start,
      end,
      ttft: result.get("first_token_time").number(),
      gaps: Array.isArray(gaps) ? gaps.filter((gap) => typeof gap === "number") : [],
      promptTokens: result.get("prompt_token_count").number() ?? 0,
      outputTokens: result.get("output_token_count").number() ?? 0,
    };
  });
}

function timePerToken({ start, end, ttft, outputTokens }: Request): number[] {
  return ttft !== null && outputTokens > 1 ? [(end - start - ttft) / (outputTokens - 1)] : [];
}

function figuresOf(requests: Request[], results: Field): DraftMeasurement[] {
  if (requests.length === 0) return [];
  const source = { at: results.at, key: results.key, written: `${requests.length} requests` };
  const traits = { basis: "client", note: "Computed from the timings of each request.", source } as const;
  const summary = (metric: MetricId, samples: number[]): DraftMeasurement[] => {
    if (samples.length === 0) return [];
    const sorted = samples.toSorted((a, b) => a - b);
    const [p50, p90, p95, p99] = [0.5, 0.9, 0.95, 0.99].map((share) => quantileSorted(sorted, share));
    const spread = { min: min(sorted), max: max(sorted), sd: standardDeviation(sorted), n: sorted.length };
    return [{ metric, stats: { mean: mean(sorted), p50, p90, p95, p99, ...spread }, ...traits }];
  };
  const seconds = max(requests.map(({ end }) => end)) - min(requests.map(({ start }) => start));
  const generated = sum(requests.map(({ outputTokens }) => outputTokens));
  const prompted = sum(requests.map(({ promptTokens }) => promptTokens));
  const samples = (of: (request: Request) => number | number[]): number[] => requests.flatMap(of);
  return [
    { metric: "output_tps", value: generated / seconds, ...traits },
    { metric: "total_tps", value: (prompted + generated) / seconds, ...traits },
    { metric: "request_rps", value: requests.length / seconds, ...traits },
    ...summary(
      "ttft_s",
      samples(({ ttft }) => ttft ?? []),
    ),
    ...summary("tpot_s", samples(timePerToken)),
    ...summary(
      "itl_s",
      samples(({ gaps }) => gaps),
    ),
    ...summary(
      "e2e_s",
      samples(({ start, end }) => end - start),
    ),
  ];
}

function readLevel(level: Field, args: Field): DraftRun {
  const results = level.skip().get("results");
  const requests = requestsIn(results);
  const isSynchronous = level.get("mode").text() === "synchronous";
  const point: DraftPoint = {
    ...offeredLoad(isSynchronous ? 1 : null, isSynchronous ? null : level.get("rate").number()),
    input_tokens: tokensPerRequest(sum(requests.map(({ promptTokens }) => promptTokens)), requests.length),
    output_tokens: tokensPerRequest(sum(requests.map(({ outputTokens }) => outputTokens)), requests.length),
    completed: requests.length,
    failed: level.get("errors").items().length,
    measurements: figuresOf(requests, results),
  };
  return { at: level.at, model: args.get("model").text(), date: requests[0]?.start, ...runOfRequests(point) };
}

export function isRawReport(report: Field): boolean {
  return report.get("benchmarks", 0).has("mode", "results", "concurrencies");
}

export function readRawReport(report: Field): DraftRun[] {
  const args = report.get("args").skip();
  const levels = report.get("benchmarks").items();
  return levels.map((level) => readLevel(level, args.items()[0] ?? args));
}
