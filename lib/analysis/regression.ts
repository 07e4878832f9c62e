import { z } from "zod";
import { groupBy, unique } from "../collections";
import { type Figure, figureSchema } from "../figure";
import { isMetric, METRICS } from "../metrics";
import type { Point, Run } from "../reading";
import { type DatedRun, type Observation, observe } from "../summary/observation";
import { reduce } from "../summary/reduce";
import { classOf, contextOf, levelLabel, levelOf } from "../workload";
import { areOtherClocks, changeOf, unlikeSchema } from "./change";
import { isComparable, workloadKey } from "./history";

export const comparisonSchema = z.object({
  metric: z.string(),
  target: z.string().nullable(),
  before: figureSchema
    .nullable()
    .describe("The latest stored figure at this workload, on the same clock if there is one."),
  after: figureSchema,
  verdict: z.enum(["better", "worse", "level", "new", "unlike"]),
  unlike: unlikeSchema.optional(),
});
export type Comparison = z.infer<typeof comparisonSchema>;

const FAILURES = new Set(["failed-requests", "no-output"]);

/** Load time, power and temperature move with the disk cache and the room, so only speeds and latencies are held to their past. */
function isChecked(observation: Observation): boolean {
  const { metric } = observation.measurement;
  return isMetric(metric) && METRICS[metric].workload !== "any" && isComparable(observation);
}

/** Of the stored results at a workload, those on the new figure's clock, else those on a like one, else all. */
function nearestInClock(earlier: Observation[], { basis }: Figure): Observation[] {
  const same = earlier.filter(({ measurement }) => measurement.basis === basis);
  const alike = earlier.filter(({ measurement }) => !areOtherClocks(measurement.basis, basis));
  return [same, alike].find((found) => found.length > 0) ?? earlier;
}

/** Holds a setup's new figures against its stored ones. Requests that now fail are a regression too. */
export function compareWithHistory(fresh: Observation[], stored: Observation[]): Comparison[] {
  const history = groupBy(
    stored.filter((observation) => observation.rankable && isChecked(observation)),
    workloadKey,
  );
  const groups = groupBy(fresh.filter(isChecked), (found) => `${workloadKey(found)}\n${found.measurement.basis}`);
  return [...groups.values()].flatMap((group): Comparison[] => {
    const [first] = group;
    if (!first) return [];
    const { metric, target } = first.measurement;
    const [earlier, after] = [history.get(workloadKey(first)), reduce(group)];
    if (!earlier) return [{ metric, target, before: null, after, verdict: "new" }];
    const before = reduce(nearestInClock(earlier, after));
    if (after.rankable) {
      const { verdict, unlike } = changeOf(metric, before, after);
      return [{ metric, target, before, after, verdict: verdict ?? "unlike", unlike }];
    }
    return after.marks.some(({ code }) => FAILURES.has(code))
      ? [{ metric, target, before, after, verdict: "worse" }]
      : [];
  });
}

type Outcome = Pick<Run, "status" | "reason" | "points">;

/** The workloads that gave a stored figure, and that now give none because they failed. */
function brokenWorkloads(fresh: (Outcome & DatedRun)[], stored: Observation[]): string[] {
  const isAt = (point: Point, { level, contextClass }: Observation): boolean =>
    level === levelOf(point) && (!contextOf(point) || contextClass === classOf(contextOf(point)));
  const [worked, works] = [stored, observe(fresh)].map((own) =>
    own.filter((found) => found.rankable && isChecked(found)),
  );
  const failures = fresh.flatMap(({ status, reason, points }) =>
    points
      .filter(
        (point) => point.measurements.length === 0 && point.phase === "warm" && (status === "failed" || point.failed),
      )
      .filter((point) => worked?.some((found) => isAt(point, found)) && !works?.some((found) => isAt(point, found)))
      .map((point) => `${levelLabel(levelOf(point))}: ${reason ?? "every request failed"}`),
  );
  return unique(failures);
}

function isUnderLoad({ concurrency }: Point): boolean {
  return (concurrency ?? 1) > 1;
}

/** What ran when it was stored and fails now, in words, or null. */
export function newFailure(fresh: (Outcome & DatedRun)[], history: DatedRun[]): string | null {
  const brokeWhole =
    history.at(-1)?.status === "ok" &&
    fresh.every(({ status, points }) => status === "failed" && !points.some(isUnderLoad));
  if (brokeWhole) return fresh[0]?.reason ?? "The run failed";
  return brokenWorkloads(fresh, observe(history)).join("; ") || null;
}
