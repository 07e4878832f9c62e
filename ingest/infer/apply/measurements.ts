import { extent, median } from "simple-statistics";
import { isLowerBetter } from "@/lib/boards/board";
import { METRICS, type MetricId } from "@/lib/metrics/metrics";
import { unitFactor } from "@/lib/metrics/units";
import type { Role } from "@/lib/results/mapping";
import type { Stats } from "@/lib/results/reading";
import type { DraftMeasurement } from "../../draft";
import { withSamples } from "../../normalise/samples";
import { ReadError } from "../../read-error";
import { type Leaf, type Slot, sourceOf } from "../tree/tree";
import { inPowersOfTwo, PEAK_METRICS } from "../vocabulary/figures";
import { CEILINGS, FACTOR, FLOORS } from "../vocabulary/thresholds";

export type MetricRole = Extract<Role, { as: "metric" }>;

export interface Figure {
  leaf: Leaf;
  role: MetricRole;
}

/** A measurement in its metric's own unit. */
export interface Measured extends DraftMeasurement {
  metric: MetricId;
  stats: Stats;
  /** The field that it was read or derived from. */
  slot: Slot;
}

const SAME = 0.005;

/** The factor to the metric's unit. A unit in the cell outranks the column's; null if it measures something else. */
export function factorOf({ leaf, role }: Figure): number | null {
  const { unit } = METRICS[role.metric];
  if (leaf.amount?.unit)
    return unitFactor(role.unit.endsWith("iB") ? inPowersOfTwo(leaf.amount.unit) : leaf.amount.unit, unit);
  const factor = unitFactor(role.unit || unit, unit);
  if (factor !== null) return factor;
  throw new ReadError(
    `The mapping gives "${leaf.key}" the unit "${role.unit}", which does not convert to ${unit}`,
    leaf.at,
  );
}

export function isPlausible(figure: Figure): boolean {
  const { metric, stat = "" } = figure.role;
  const value = (figure.leaf.amount?.number ?? figure.leaf.list?.[0] ?? 0) * (factorOf(figure) ?? NaN);
  const isTooSmall = value > 0 && value < (FLOORS[metric] ?? 0) && !/^(sd|min)$/.test(stat);
  return stat === "n" || (!isTooSmall && value <= (CEILINGS[metric] ?? Infinity));
}

/** Adds what a list of trials tells that the file's own statistics do not. */
function addTrials(measured: Measured, trials: number[]): void {
  const computed = withSamples({}, trials, isLowerBetter(measured.metric));
  const { value } = measured;
  const isCentre = (stat: "mean" | "p50"): boolean => Math.abs((computed[stat] ?? 0) / (value ?? 0) - 1) <= SAME;
  if (typeof value === "number") {
    const stat = (["mean", "p50"] as const).find(isCentre);
    if (stat) computed[stat] = value;
    else for (const centre of ["mean", "p50"] as const) delete computed[centre];
  }
  measured.stats = { ...computed, ...measured.stats };
}

function sourceRank({ leaf, role }: Figure): number {
  const rank = ["p50", "mean", undefined, "min", "max", "p90", "p95", "p99", "sd", "n"].indexOf(role.stat);
  return leaf.list ? rank + 0.5 : rank;
}

/** One measurement from all the fields that give a metric's value, statistics or trials. */
export function measurementOf(figures: Figure[], warmUpsAmong: (paces: number[]) => number): Measured | null {
  const [lead] = figures.length > 1 ? figures.toSorted((a, b) => sourceRank(a) - sourceRank(b)) : figures;
  if (!lead) return null;
  const { metric, basis, target } = lead.role;
  const measured: Measured = { metric, basis, target, stats: {}, source: sourceOf(lead.leaf), slot: lead.leaf.slot };
  const { stats } = measured;
  let trials: number[] = [];
  for (const figure of figures) {
    const { amount, list, key } = figure.leaf;
    const { stat } = figure.role;
    const factor = stat === "n" ? 1 : (factorOf(figure) ?? 1);
    // Rounding to 15 digits removes the binary noise of a conversion.
    const scale = (number: number): number => (factor === 1 ? number : Number((number * factor).toPrecision(15)));
    // A zero among trials is one that failed.
    const numbers = list?.filter((number) => number > 0).map(scale) ?? [];
    const range = amount?.max === undefined ? numbers : [amount.number, amount.max].map(scale);
    if (amount?.max !== undefined || (numbers.length === 2 && /range|min.?max/i.test(key)))
      [stats.min, stats.max] = extent(range);
    else if (stat && numbers.length > 0) stats[stat] ??= median(numbers);
    else if (list) trials = trials.length > 0 ? trials : numbers;
    else if (amount && stat) stats[stat] ??= scale(amount.number);
    else if (amount) measured.value ??= scale(amount.number);
    if (amount?.sd !== undefined) stats.sd ??= scale(amount.sd);
  }
  if (trials.length > 0)
    addTrials(measured, trials.slice(warmUpsAmong(isLowerBetter(metric) ? trials : trials.map((rate) => 1 / rate))));
  // A throughput that was sampled moment by moment is near zero in most of them.
  if (metric === "output_tps" && (stats.mean ?? 0) > FACTOR.wellAbove * (stats.p50 ?? NaN)) delete measured.stats.p50;
  if (centreOf(measured) === undefined && PEAK_METRICS.has(metric)) measured.value = measured.stats.max;
  const hasFigure =
    typeof measured.value === "number" || Object.keys(measured.stats).some((stat) => stat !== "n" && stat !== "sd");
  return hasFigure ? measured : null;
}

export function centreOf(measured: Measured | undefined): number | undefined {
  return measured?.stats.p50 ?? measured?.stats.mean ?? measured?.value ?? undefined;
}

/** Not that of a part of a metric, such as the prefill speed of all streams. */
export function centreIn(measurements: Measured[], metric: MetricId): number | undefined {
  return centreOf(measurements.find((measured) => measured.metric === metric && !measured.target && !measured.devices));
}

/** One stream's speed, by whichever clock it was taken. */
export function streamSpeedIn(measurements: Measured[]): number | undefined {
  return centreIn(measurements, "decode_tps") ?? centreIn(measurements, "e2e_tps");
}
