import type { MetricId } from "@/lib/metrics";
import type { DraftPoint, DraftRun } from "../../draft";
import type { Entry } from "../tree/tree";
import { centreIn } from "./arithmetic";
import type { Facts, Statement, Tally } from "./facts";
import type { Measured } from "./measurements";

const SINGLE_STREAM_TOLERANCE = 1.2;

export function runOf(entry: Entry, { facts, tally }: Statement, points: DraftPoint[]): DraftRun {
  return {
    model: facts.model,
    quant: facts.quant,
    host: facts.host,
    hardware: facts.hardware,
    engine: facts.engine,
    engine_version: facts.engine_version,
    digest: facts.digest,
    notes: facts.notes,
    date: facts.date,
    device_count: facts.device_count,
    settings: facts.settings,
    at: entry.at,
    params_b: facts.params,
    active_params_b: facts.active_params,
    weights_bytes: facts.weights_size,
    status: tally.failure ? "failed" : "ok",
    reason: tally.failure,
    points,
  };
}

/** A limit that the request plainly stopped short of is not its length. */
function outputOf(facts: Facts, measurements: Measured[]): number | undefined {
  const speed = centreIn(measurements, "decode_tps") ?? centreIn(measurements, "e2e_tps") ?? Infinity;
  const most = speed * (centreIn(measurements, "e2e_s") ?? Infinity);
  return facts.outputIsLimit && (facts.output ?? 0) > 1.5 * most ? undefined : facts.output;
}

const PER_HUNDRED = "The file gives only the share that failed, so the request counts here are per hundred.";

function isShareOnly(tally: Tally): boolean {
  return (tally.completed ?? tally.failed ?? tally.requests) === undefined && outcomesOf(tally).failed !== undefined;
}

function outcomesOf(tally: Tally): Pick<DraftPoint, "completed" | "failed"> {
  const { completed, failed, requests, error_rate, success_rate } = tally;
  const share = error_rate ?? (success_rate === undefined ? 0 : 1 - success_rate);
  if (completed === undefined && failed === undefined && share > 0 && share <= 1) {
    // With only a share given, it is counted out of a hundred: the point must not rank as if nothing had failed.
    const all = requests ?? 100;
    return { completed: all - Math.round(all * share), failed: Math.round(all * share) };
  }
  const rest = (part: number | undefined): number | undefined =>
    requests && part !== undefined && part <= requests ? requests - part : undefined;
  return { completed: completed ?? rest(failed), failed: failed ?? rest(completed) };
}

export function pointOf({ facts, tally }: Statement, measurements: Measured[]): DraftPoint {
  return {
    concurrency: facts.concurrency,
    many_streams: facts.manyStreams,
    input_tokens: facts.input || undefined,
    output_tokens: outputOf(facts, measurements) || tally.output_tokens,
    depth_tokens: facts.depth,
    cached_tokens: tally.cached_tokens ?? (facts.cacheHit ? (facts.input ?? 1) : undefined),
    request_rate: facts.rate,
    phase: facts.phase,
    ...outcomesOf(tally),
    measurements: isShareOnly(tally)
      ? measurements.map((measured) => ({ ...measured, note: PER_HUNDRED }))
      : measurements,
  };
}

/**
 * A throughput of unknown concurrency may stand apart from the per-stream figures of the same test. Those may then
 * not be taken for one stream's, unless one of them is about as fast as the sum.
 */
export function doubtSingleStreams(runs: DraftRun[]): void {
  const unstated = runs
    .flatMap(({ points }) => points)
    .filter(({ concurrency, request_rate, many_streams }) => !concurrency && !request_rate && !many_streams);
  const centre = ({ measurements }: DraftPoint, metric: MetricId): number | undefined =>
    centreIn(measurements as Measured[], metric);
  const perStream = (point: DraftPoint): number | undefined => centre(point, "decode_tps") ?? centre(point, "e2e_tps");
  const apart = unstated.find((point) => centre(point, "output_tps") && !perStream(point));
  if (!apart) return;
  const sum = centre(apart, "output_tps") ?? 0;
  if (unstated.some((point) => (perStream(point) ?? 0) * SINGLE_STREAM_TOLERANCE >= sum)) return;
  for (const point of unstated) point.many_streams = true;
}

/** Whether the sum over streams is well above one stream's speed. */
export function isBusy(measurements: Measured[]): boolean {
  const perStream = centreIn(measurements, "decode_tps") ?? centreIn(measurements, "e2e_tps") ?? Infinity;
  return (centreIn(measurements, "output_tps") ?? 0) > SINGLE_STREAM_TOLERANCE * perStream;
}
