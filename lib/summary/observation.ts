import { energyMeasurements, TOKENS_PER_JOULE } from "../analysis/energy";
import type { Mark } from "../boards/figure";
import { BARRING, checkMeasurement, isMeasured, NOT_MEASURED } from "../results/checks";
import type { Measurement, Point, Run, Warning } from "../results/reading";
import { minBy } from "../util/collections";
import { type Lengths, lengthsOf } from "../workload/lengths";
import { classOf, contextOf, levelOf } from "../workload/workload";
import { outdatedMarks } from "./outdated";
import { compareSittings, type Sitting, sittingsOf, tierOf } from "./sittings";

/** What the summaries need of a run. */
export interface DatedRun
  extends Pick<
    Run,
    "status" | "date" | "utc_offset" | "superseded" | "engine_version" | "device_count" | "warnings" | "points"
  > {
  id: string;
  upload: string;
  /** In UTC. */
  uploaded_at: string;
  day: string;
}

/** One measurement with all that decides which others it coincides with. */
export interface Observation {
  run: DatedRun;
  sitting: Sitting;
  point: Point;
  measurement: Measurement;
  level: string;
  lengths: Lengths;
  context: number | null;
  contextClass: number | null;
  outputClass: number | null;
  marks: Mark[];
  rankable: boolean;
  /** 0 for a current result that may rank. Any other gives way to those of a lower tier. */
  tier: number;
}

function concerns({ code, metrics }: Warning, { metric }: Measurement): boolean {
  if (code !== NOT_MEASURED) return metrics?.includes(metric) === true;
  // Readers cannot name a figure that is only worked out here.
  return !metrics || metrics.includes(metric) || metric === TOKENS_PER_JOULE;
}

function marksOn(measurement: Measurement, point: Point, run: DatedRun, outdated: Mark[]): Mark[] {
  const noticed = run.warnings.filter((warning) => concerns(warning, measurement));
  const warnings = checkMeasurement(measurement, point).concat(noticed);
  return warnings.length === 0 ? outdated : [...warnings.map(({ code, message }) => ({ code, message })), ...outdated];
}

/** The figures of one setup's successful runs. */
export function observe(runs: DatedRun[]): Observation[] {
  const observations: Observation[] = [];
  const sittingOf = sittingsOf(runs);
  const outdatedOf = outdatedMarks(runs, sittingOf);
  for (const run of runs) {
    const sitting = sittingOf(run);
    for (const point of run.status === "ok" ? run.points : []) {
      const context = contextOf(point);
      const lengths = lengthsOf({ context, depth_tokens: point.depth_tokens, output_tokens: point.output_tokens });
      const [level, contextClass, outputClass] = [levelOf(point), classOf(context), classOf(point.output_tokens)];
      const outdated = outdatedOf(sitting, { level, contextClass, outputClass });
      for (const measurement of point.measurements.concat(energyMeasurements(point, run.device_count))) {
        const marks = marksOn(measurement, point, run, outdated);
        const rankable = !marks.some(({ code }) => BARRING.has(code));
        const tier = tierOf(sitting) * 3 + (rankable ? 0 : isMeasured({ marks }) ? 1 : 2);
        observations.push({
          run,
          sitting,
          point,
          measurement,
          level,
          lengths,
          context,
          contextClass,
          outputClass,
          marks,
          rankable,
          tier,
        });
      }
    }
  }
  return observations;
}

/** Those that give way to none of the others. */
export function bestTier<Item extends { tier: number }>(items: Item[]): Item[] {
  const first = items[0]?.tier;
  if (items.every(({ tier }) => tier === first)) return items;
  const best = minBy(items, ({ tier }) => tier)?.tier;
  return items.filter(({ tier }) => tier === best);
}

export function latestSitting(observations: Observation[]): Sitting | undefined {
  let latest: Sitting | undefined;
  for (const { sitting } of observations) if (!latest || compareSittings(sitting, latest) > 0) latest = sitting;
  return latest;
}

export function isWarm({ point }: Observation): boolean {
  return point.phase === "warm";
}
