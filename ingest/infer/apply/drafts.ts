import type { MetricId } from "@/lib/metrics/metrics";
import type { DraftPoint, DraftRun } from "../../draft";
import type { Facts, Statement, Tally } from "../conditions/conditions";
import type { Entry } from "../tree/tree";
import { centreIn } from "./arithmetic";
import type { Measured } from "./measurements";
import { OVERLAP } from "./overlap";

const SINGLE_STREAM_TOLERANCE = 1.2;
const SAME_AS_SHARE = 1.15;
/** With fewer streams than this, each runs nearly as fast as one alone. */
const FEWEST_TO_TELL = 8;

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

/** A list of cards that also gives their memory or power is read as runs of its own, but names the rig of all. */
export function shareHardware(runs: DraftRun[]): void {
  const named = runs.filter(({ hardware }) => hardware);
  const hasSpeed = ({ points }: DraftRun): boolean =>
    points.some(({ measurements }) => measurements.some((figure) => figure && /_(tps|s)$/.test(figure.metric)));
  if (
    new Set(named.map(({ hardware }) => hardware)).size !== 1 ||
    named.some((run) => run.points.length === 0 || hasSpeed(run))
  )
    return;
  for (const run of runs) run.hardware ??= named[0]?.hardware;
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
    lockstep: facts.concurrency === 1 || tally.decode_time !== undefined,
    ...outcomesOf(tally),
    measurements: measurements.map((measured) => ({
      ...measured,
      // A sum over one stream is that stream's figure.
      ...(facts.concurrency === 1 && measured.target === "all_streams" && { target: undefined }),
      ...(isShareOnly(tally) && { note: PER_HUNDRED }),
    })),
  };
}

function centreAt({ measurements }: DraftPoint, metric: MetricId): number | undefined {
  return centreIn(measurements as Measured[], metric);
}

function streamSpeedAt(point: DraftPoint): number | undefined {
  const tpot = centreAt(point, "tpot_s");
  return centreAt(point, "decode_tps") ?? centreAt(point, "e2e_tps") ?? (tpot ? 1 / tpot : undefined);
}

/** The speed of each stream, where the file's only stated load comes with nothing but sums. */
function shareOfOnlyLoad(points: DraftPoint[]): number | undefined {
  const [load, ...others] = points.filter(({ concurrency }) => concurrency);
  if (!load?.concurrency || load.concurrency < FEWEST_TO_TELL || others.length > 0) return undefined;
  const sum = centreAt(load, "output_tps");
  return sum && !(streamSpeedAt(load) ?? centreAt(load, "ttft_s")) ? sum / load.concurrency : undefined;
}

/**
 * A throughput may stand apart from the per-stream figures of the same test. Those may then not be taken for one
 * stream's: if its concurrency is unknown, unless one of them is about as fast as the sum; if it is known, when they
 * are about its share.
 */
export function doubtSingleStreams(runs: DraftRun[]): void {
  const points = runs.flatMap((run) => run.points);
  const unstated = points.filter(
    ({ concurrency, request_rate, many_streams }) => !concurrency && !request_rate && !many_streams,
  );
  const speeds = unstated.flatMap((point) => streamSpeedAt(point) ?? []);
  const apart = unstated.find((point) => centreAt(point, "output_tps") && !streamSpeedAt(point));
  const sum = apart && centreAt(apart, "output_tps");
  const share = shareOfOnlyLoad(points);
  const isBelowSum = sum && speeds.every((speed) => speed * SINGLE_STREAM_TOLERANCE < sum);
  const isShare = share && speeds.length === 1 && speeds.every((speed) => speed < SAME_AS_SHARE * share);
  if (isBelowSum || isShare) for (const point of unstated) point.many_streams = true;
}

/** Whether the sum over streams is well above one stream's speed, or the requests do not fit one after another. */
export function isBusy({ tally }: Statement, measurements: Measured[], openRates: number[]): boolean {
  const perToken = centreIn(measurements, "tpot_s") ?? 0;
  const perStream = centreIn(measurements, "decode_tps") ?? centreIn(measurements, "e2e_tps") ?? 1 / perToken;
  const isOfMany = (tally.completed ?? tally.requests ?? 1) > 1;
  if (isOfMany && openRates.some((rate) => rate > OVERLAP * perStream)) return true;
  const inTurn = (tally.completed ?? tally.requests ?? 0) * (centreIn(measurements, "e2e_s") ?? 0);
  return (
    (centreIn(measurements, "output_tps") ?? 0) > SINGLE_STREAM_TOLERANCE * perStream ||
    inTurn > OVERLAP * (tally.duration ?? Infinity)
  );
}
