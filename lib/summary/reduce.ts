import { median, medianSorted } from "simple-statistics";
import { BARRING, OUTLIER_FACTOR } from "../checks";
import { groupBy, isPresent, latest, minBy, unique } from "../collections";
import type { Figure, Mark } from "../figure";
import { formatQuantity, plural } from "../format";
import { BASES } from "../metrics";
import type { Measurement } from "../reading";
import type { Observation } from "./observation";

type Spread = Pick<Figure, "low" | "high" | "spread" | "is_range">;

const MOST_MARKS = 6;

function ownSpread({ value, value_is, stats: { sd, min, max } }: Measurement): Spread {
  if (value_is === "range") return { low: min, high: max, spread: "range", is_range: true };
  // A deviation larger than the value describes an outlier badly, and its lower end would be negative.
  if (sd && (sd < value || min === undefined)) return { low: Math.max(0, value - sd), high: value + sd, spread: "sd" };
  return min !== undefined && max !== undefined ? { low: min, high: max, spread: "range" } : {};
}

function spreadOf(measurements: Measurement[]): Spread {
  if (measurements.length === 1 && measurements[0]) return ownSpread(measurements[0]);
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const measurement of measurements) {
    const own = ownSpread(measurement);
    low = Math.min(low, own.low ?? measurement.value);
    high = Math.max(high, own.high ?? measurement.value);
  }
  return { low, high, spread: "results" };
}

/** Among several results, one that states no count is at least one sample. */
function samplesIn(kept: Observation[]): number | undefined {
  const counts = kept.map(({ measurement }) => measurement.stats.n);
  return counts.length === 1 ? counts[0] : counts.reduce((sum: number, count) => sum + (count ?? 1), 0);
}

function tailOf(measurements: Measurement[]): Figure["tail"] {
  for (const stat of ["p95", "p99"] as const) {
    const values = measurements.map(({ stats }) => stats[stat]).filter(isPresent);
    if (values.length > 0) return { stat, value: median(values) };
  }
  return undefined;
}

function marksOf(kept: Observation[], barred: Observation[], value: number): Mark[] {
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
    const code = cause.code === "cached-prompt" || cause.code === "no-centre" ? "left-out" : "left-out-failure";
    marks.set(code, { code, message: `${plural(barred.length, "other result")} left out. ${cause.message}` });
  }
  return [...marks.values()].slice(-MOST_MARKS);
}

/** Never the best try: of the results that may rank, the latest day, then one basis, then the median. */
export function reduce(observations: Observation[]): Figure {
  const rankable = observations.some((observation) => observation.rankable);
  const eligible = observations.filter((observation) => observation.rankable === rankable);
  const day = latest(eligible.map(({ run }) => run.day));
  const byBasis = groupBy(
    eligible.filter(({ run }) => run.day === day),
    ({ measurement }) => measurement.basis,
  );
  const basis = minBy(byBasis.keys(), (found) => BASES.indexOf(found)) ?? null;
  const kept = (byBasis.get(basis) ?? []).sort((a, b) => a.measurement.value - b.measurement.value);
  const middle = kept[(kept.length - 1) >> 1];
  if (!middle) throw new Error("There is nothing to reduce.");
  const measurements = kept.map(({ measurement }) => measurement);
  const value = medianSorted(measurements.map((measurement) => measurement.value));
  const barred = observations.filter((observation) => observation.rankable !== rankable && observation.run.day >= day);
  byBasis.delete(basis);
  const also = [...byBasis].map(([other, group]) => ({
    basis: other,
    value: median(group.map(({ measurement }) => measurement.value)),
  }));
  return {
    value,
    ...spreadOf(measurements),
    n: samplesIn(kept),
    results: kept.length > 1 ? kept.length : undefined,
    tail: tailOf(measurements),
    basis,
    level: middle.level,
    assumed: middle.point.concurrency_assumed || undefined,
    context: middle.context,
    depth_tokens: middle.point.depth_tokens || undefined,
    output_tokens: middle.point.output_tokens,
    day,
    undated: middle.run.date === null || undefined,
    engine_version: middle.run.engine_version ?? undefined,
    note: middle.measurement.note?.slice(0, 200),
    rankable,
    marks: marksOf(kept, barred, value),
    also: also.length > 0 ? also : undefined,
    run: middle.run.id,
    uploads: unique([...kept, ...[...byBasis.values()].flat()].map(({ run }) => run.upload)),
  };
}
