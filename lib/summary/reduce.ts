import { median, medianSorted } from "simple-statistics";
import type { Figure, Mark } from "../boards/figure";
import { BASES } from "../metrics/metrics";
import { BARRING, isFailure, OUTLIER_FACTOR } from "../results/checks";
import type { Measurement } from "../results/reading";
import { formatQuantity, plural } from "../text/format";
import { groupBy, isPresent, minBy, unique } from "../util/collections";
import { levelOrder } from "../workload/workload";
import { bestTier, latestSitting, type Observation } from "./observation";
import { compareSittings, type Sitting } from "./sittings";
import { workloadsOf } from "./workloads";

type Spread = Pick<Figure, "low" | "high" | "spread">;

/** Coinciding results, sorted by what becomes of them. */
interface Sifted {
  /** In order of value. */
  kept: Observation[];
  /** Of the same sitting, on other clocks. */
  others: Observation[];
  /** No older than the kept ones, but not fit to rank. */
  barred: Observation[];
}

const MAX_MARKS = 6;
const MIN_WITH_STRAYS = 5;
const NONE: never[] = [];

function sift(observations: Observation[]): Sifted {
  if (observations.length === 1) return { kept: observations, others: NONE, barred: NONE };
  const usable = bestTier(observations);
  const sitting = latestSitting(usable) as Sitting;
  const latest = usable.filter((found) => found.sitting === sitting);
  const isBarred = (found: Observation): boolean =>
    !found.rankable && found.tier !== usable[0]?.tier && compareSittings(found.sitting, sitting) >= 0;
  const barred = usable === observations ? NONE : observations.filter(isBarred);
  if (latest.length === 1) return { kept: latest, others: NONE, barred };
  // Only a metric of any workload comes with several loads.
  const level = minBy(latest, (found) => levelOrder(found.level))?.level;
  const atLevel = latest.filter((found) => found.level === level);
  const basis = minBy(atLevel, ({ measurement }) => BASES.indexOf(measurement.basis))?.measurement.basis;
  return {
    kept: atLevel
      .filter(({ measurement }) => measurement.basis === basis)
      .sort((a, b) => a.measurement.value - b.measurement.value),
    others: atLevel.filter(({ measurement }) => measurement.basis !== basis),
    barred,
  };
}

function ownSpread({ value, value_is, stats: { sd, min, max } }: Measurement): Spread {
  // A deviation larger than the value describes an outlier badly, and its lower end would be negative.
  if (value_is !== "range" && sd && (sd < value || min === undefined))
    return { low: Math.max(0, value - sd), high: value + sd, spread: "sd" };
  return min !== undefined && max !== undefined ? { low: min, high: max, spread: "range" } : {};
}

function jointSpread(kept: Observation[]): Spread {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { measurement } of kept) {
    const own = ownSpread(measurement);
    low = Math.min(low, own.low ?? measurement.value);
    high = Math.max(high, own.high ?? measurement.value);
  }
  return { low, high, spread: "results" };
}

function bulkOf(kept: Observation[]): Figure["bulk"] {
  if (kept.length < MIN_WITH_STRAYS) return undefined;
  const { low = 0, high = 0 } = jointSpread(kept.slice(1, -1));
  return [low, high];
}

function p90Of(kept: Observation[]): number | undefined {
  if (kept.every(({ measurement }) => measurement.stats.p90 === undefined)) return undefined;
  return median(kept.map(({ measurement }) => measurement.stats.p90).filter(isPresent));
}

function tailOf(kept: Observation[]): Figure["tail"] {
  if (kept.every(({ measurement: { stats } }) => (stats.p95 ?? stats.p99) === undefined)) return undefined;
  const stat = kept.some(({ measurement }) => measurement.stats.p95 !== undefined) ? "p95" : "p99";
  return { stat, value: median(kept.map(({ measurement }) => measurement.stats[stat]).filter(isPresent)) };
}

function marksOf({ kept, barred }: Sifted, value: number): Mark[] {
  if (kept.length === 1 && barred.length === 0 && kept[0]?.marks.length === 0) return NONE;
  const marks = new Map<string, Mark>();
  for (const mark of kept.flatMap((observation) => observation.marks))
    if (!marks.has(mark.code)) marks.set(mark.code, mark);
  const highest = kept.at(-1)?.measurement;
  if (highest?.unit === "tok/s" && highest.value > value * OUTLIER_FACTOR) {
    marks.set("outlier", {
      code: "outlier",
      message: `One result reached ${formatQuantity(highest.value, highest.unit)}, far from the rest.`,
    });
  }
  const cause = barred[0]?.marks.find(({ code }) => BARRING.has(code));
  if (cause) {
    const code = isFailure(cause) ? "left-out-failure" : "left-out";
    marks.set(code, { code, message: `${plural(barred.length, "other result")} left out. ${cause.message}` });
  }
  const all = [...marks.values()];
  // What bars a figure or was left out of it must never be the mark that does not fit.
  return all.filter(({ code }, index) => index < MAX_MARKS || BARRING.has(code) || code.startsWith("left-out"));
}

function otherClocks(others: Observation[]): Figure["also"] {
  if (others.length === 0) return undefined;
  return [...groupBy(others, ({ measurement }) => measurement.basis)].map(([basis, group]) => ({
    basis,
    value: median(group.map(({ measurement }) => measurement.value)),
  }));
}

/** Never the best try: of the results that may rank, one exact workload, its latest sitting, one basis, the median. */
export function reduce(observations: Observation[]): Figure {
  return reduceWorkload(workloadsOf(observations)[0]?.observations ?? observations);
}

/** The same, for results that are known to be of one exact workload. */
export function reduceWorkload(observations: Observation[]): Figure {
  const sifted = sift(observations);
  const { kept, others } = sifted;
  const middle = kept[(kept.length - 1) >> 1];
  if (!middle) throw new Error("There is nothing to reduce.");
  const { measurement, point, run } = middle;
  const alone = kept.length === 1;
  const value = alone ? measurement.value : medianSorted(kept.map((found) => found.measurement.value));
  const { low, high, spread } = alone ? ownSpread(measurement) : jointSpread(kept);
  const tail = tailOf(kept);
  return {
    value,
    is_range: (alone && measurement.value_is === "range") || undefined,
    low,
    high,
    spread,
    // Among several results, one that states no count is at least one sample.
    n:
      (alone ? measurement.stats.n : kept.reduce((sum, found) => sum + (found.measurement.stats.n ?? 1), 0)) ||
      undefined,
    results: alone ? undefined : kept.length,
    bulk: bulkOf(kept),
    tail,
    p90: tail ? undefined : p90Of(kept),
    basis: measurement.basis,
    level: middle.level,
    assumed: point.concurrency_assumed || undefined,
    context: middle.context,
    depth_tokens: point.depth_tokens || undefined,
    output_tokens: point.output_tokens,
    day: run.day,
    undated: run.date === null || undefined,
    engine_version: run.engine_version || undefined,
    note: measurement.note?.slice(0, 200),
    rankable: middle.rankable,
    marks: marksOf(sifted, value),
    also: otherClocks(others),
    per_user: undefined,
    run: run.id,
    uploads: alone && others.length === 0 ? [run.upload] : unique(kept.concat(others).map((found) => found.run.upload)),
  };
}
