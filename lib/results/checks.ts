import { bandwidthShare, type Rig } from "../analysis/bandwidth-share";
import { isMetric, METRICS } from "../metrics/metrics";
import { formatCount, formatPercent, formatQuantity } from "../text/format";
import { GUESSED } from "./guesses";
import type { Measurement, Point, Run, Warning } from "./reading";

const MAX_FAILED_SHARE = 0.01;
/** Below this share, a cache hit is only the chat template. */
const MAX_CACHED_SHARE = 0.1;
export const OUTLIER_FACTOR = 5;
/** Beyond any hardware, so that it needs no knowledge of the host or the model. */
const FASTEST_STREAM_TPS = 50_000;
const ASCENDING = ["min", "p50", "p90", "p95", "p99", "max"] as const;
const GENERATION = new Set(["decode_tps", "e2e_tps", "output_tps", "tpot_s", "itl_s"]);

/** A reader's warning on figures that their file calls projected, estimated or simulated. */
export const NOT_MEASURED = "not-measured";

/** Codes of the warnings that keep a figure out of every ranking. */
export const BARRING = new Set(["failed-requests", "no-output", "cached-prompt", "no-centre", NOT_MEASURED, GUESSED]);

/** Whether a warning says that the test itself went wrong. */
export function isFailure({ code }: Pick<Warning, "code">): boolean {
  return code === "failed-requests" || code === "no-output";
}

export function isMeasured({ marks }: { marks: Pick<Warning, "code">[] }): boolean {
  return !marks.some(({ code }) => code === NOT_MEASURED);
}

type Check = (measurement: Measurement, point: Point) => string | null;

export function hasCentre({ value_is }: Measurement): boolean {
  return value_is === "p50" || value_is === "mean" || value_is === "bare" || value_is === "range";
}

const failedRequests: Check = (_, { failed, completed }) => {
  if (!failed) return null;
  if (completed === null) return `${formatCount(failed)} of its requests failed.`;
  const share = failed / (failed + completed);
  return share > MAX_FAILED_SHARE
    ? `${formatPercent(share)} failed: ${formatCount(failed)} of ${formatCount(failed + completed)} requests.`
    : null;
};

const noOutput: Check = (_, point) => {
  if (point.output_tokens !== 0 && point.completed !== 0) return null;
  const metrics = point.measurements.map(({ metric }) => metric);
  const requested =
    metrics.some((metric) => GENERATION.has(metric)) || (point.completed !== null && !metrics.includes("embed_tps"));
  return requested ? "The requests produced no output." : null;
};

const cachedPrompt: Check = ({ metric }, { cached_tokens, input_tokens }) => {
  if (!cached_tokens || (metric !== "prefill_tps" && metric !== "ttft_s")) return null;
  if (input_tokens && cached_tokens / input_tokens <= MAX_CACHED_SHARE) return null;
  if (!input_tokens) return "The prompt came from the cache.";
  return `${formatCount(cached_tokens)} of ${formatCount(input_tokens)} prompt tokens came from the cache.`;
};

const noCentre: Check = (measurement) => {
  // A peak is the usual way to state memory or temperature, but for a speed it is the best try.
  if (hasCentre(measurement) || !isMetric(measurement.metric) || METRICS[measurement.metric].workload === "any")
    return null;
  return `Only the ${measurement.value_is} is given, not a median or a mean.`;
};

const percentileOrder: Check = ({ stats }) => {
  let below: (typeof ASCENDING)[number] | null = null;
  for (const stat of ASCENDING) {
    const value = stats[stat];
    if (value === undefined) continue;
    if (below && value < (stats[below] ?? 0) * 0.999) return `Its ${stat} is below its ${below}.`;
    below = stat;
  }
  return null;
};

const oneSample: Check = ({ stats, metric }, point) => {
  // Gaps between chunks are pooled, so one request still gives many samples.
  const samples = stats.n ?? (metric === "itl_s" ? null : point.completed);
  return samples === 1 && (stats.p90 ?? stats.p95 ?? stats.p99) !== undefined
    ? "Its percentiles come from a single sample."
    : null;
};

const outlier: Check = ({ stats, value, unit }) =>
  unit === "tok/s" && stats.max !== undefined && stats.max > value * OUTLIER_FACTOR
    ? `One trial reached ${formatQuantity(stats.max, unit)}, far from the rest.`
    : null;

const implausible: Check = ({ metric, value, unit }) =>
  (metric === "decode_tps" || metric === "e2e_tps") && value > FASTEST_STREAM_TPS
    ? `${formatQuantity(value, unit)} for one stream suggests a time near zero, or a wrong unit.`
    : null;

const CHECKS: [string, Check][] = [
  ["failed-requests", failedRequests],
  ["no-output", noOutput],
  ["cached-prompt", cachedPrompt],
  ["no-centre", noCentre],
  ["percentile-order", percentileOrder],
  ["one-sample", oneSample],
  ["outlier", outlier],
  ["implausible", implausible],
];

/** What casts doubt on one figure. Checks warn; none rejects. */
export function checkMeasurement(measurement: Measurement, point: Point): Warning[] {
  const warnings: Warning[] = [];
  for (const [code, check] of CHECKS) {
    const message = check(measurement, point);
    if (message) warnings.push({ code, message, source: measurement.source, metrics: [measurement.metric] });
  }
  return warnings;
}

const findingsByPoints = new WeakMap<Point[], Map<Measurement, Warning[]>>();

/**
 * What the checks find in a run's points, by figure. An upload needs that for its warnings and again for its summaries,
 * so it is remembered: the points must not change afterwards.
 */
export function findingsIn(points: Point[]): Map<Measurement, Warning[]> {
  const known = findingsByPoints.get(points);
  if (known) return known;
  const findings = new Map<Measurement, Warning[]>();
  for (const point of points) {
    for (const measurement of point.measurements) {
      const warnings = checkMeasurement(measurement, point);
      if (warnings.length > 0) findings.set(measurement, warnings);
    }
  }
  findingsByPoints.set(points, findings);
  return findings;
}

/** Kept apart from the other checks, because it follows every later correction of a host or a model. */
export function checkBandwidth(
  decodeTps: number,
  concurrency: number | null,
  rig: Rig,
): Pick<Warning, "code" | "message"> | null {
  if (concurrency !== 1) return null;
  const { state, message } = bandwidthShare(rig, decodeTps);
  return message && (state === "over" || state === "far_over") ? { code: "over-bandwidth", message } : null;
}

/** Every check on one figure of a known rig. */
export function checkOnRig(
  measurement: Measurement,
  point: Point,
  rig: Rig,
  found = checkMeasurement(measurement, point),
): Warning[] {
  const { metric, value, source } = measurement;
  const tooFast = metric === "decode_tps" ? checkBandwidth(value, point.concurrency, rig) : null;
  return tooFast ? [...found, { ...tooFast, source, metrics: [metric] }] : found;
}

const MAX_PER_CODE = 5;

/** The reader's warnings on a run and the checks on its figures: each message once, and a few of each kind. */
export function checkRun(run: Pick<Run, "warnings" | "points">, rig: Rig): Warning[] {
  const [found, findings] = [[...run.warnings], findingsIn(run.points)];
  for (const point of run.points) {
    for (const warning of point.measurements.flatMap((one) => checkOnRig(one, point, rig, findings.get(one) ?? []))) {
      const index = found.findIndex(({ message }) => message === warning.message);
      const earlier = found[index];
      if (earlier)
        found[index] = { ...earlier, metrics: [...new Set([earlier.metrics ?? [], warning.metrics ?? []].flat())] };
      else if (found.filter(({ code }) => code === warning.code).length < MAX_PER_CODE) found.push(warning);
    }
  }
  return found;
}
