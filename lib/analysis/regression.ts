import { z } from "zod";
import { type Figure, figureSchema } from "../boards/figure";
import { isMetric, METRICS } from "../metrics/metrics";
import { isFailure, isMeasured } from "../results/checks";
import type { DatedRun } from "../summary/dated-run";
import { failedAt, failedLoads, failedWhole, onePerWorkload } from "../summary/failed-loads";
import { bestTier, type Observation } from "../summary/observation";
import { reduce } from "../summary/reduce";
import type { Workload } from "../summary/results";
import { counterpartsOf, type ExactWorkload, workloadsOf } from "../summary/workloads";
import { groupBy, unique } from "../util/collections";
import { areOtherTests, isSamePrompt } from "../workload/lengths";
import { levelLabel } from "../workload/workload";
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

/** One workload for each test. Answers to one prompt that merely ended at different lengths are one test. */
function testsOf(observations: Observation[]): ExactWorkload[] {
  const tests: ExactWorkload[] = [];
  for (const workload of workloadsOf(observations)) {
    const { lengths } = workload;
    if (tests.every((test) => !isSamePrompt(test.lengths, lengths) || areOtherTests(test.lengths, lengths)))
      tests.push(workload);
  }
  return tests;
}

function compareTest({ lengths, observations }: ExactWorkload, stored: Observation[]): Comparison[] {
  const { metric, target } = (observations[0] as Observation).measurement;
  const after = reduce(observations);
  const earlier = bestTier(stored.filter((found) => !areOtherTests(found.lengths, lengths)));
  if (earlier.length === 0) return [{ metric, target, before: null, after, verdict: "new" }];
  const before = reduce(counterpartsOf(lengths, nearestInClock(earlier, after)));
  if (!after.rankable) return after.marks.some(isFailure) ? [{ metric, target, before, after, verdict: "worse" }] : [];
  const { verdict, unlike } = changeOf(metric, before, after);
  return [{ metric, target, before, after, verdict: verdict ?? "unlike", unlike }];
}

/** Holds a setup's new figures against its stored ones. Requests that now fail are a regression too. */
export function compareWithHistory(fresh: Observation[], stored: Observation[]): Comparison[] {
  const history = groupBy(
    stored.filter((observation) => observation.rankable && isChecked(observation)),
    workloadKey,
  );
  const checked = fresh.filter((observation) => isMeasured(observation) && isChecked(observation));
  return [...groupBy(checked, workloadKey)].flatMap(([key, group]) =>
    [...groupBy(group, ({ measurement }) => measurement.basis).values()]
      .flatMap(testsOf)
      .flatMap((test) => compareTest(test, history.get(key) ?? [])),
  );
}

/** Whether some of these figures were measured at a failed load. */
function measuredIn(observations: Observation[]): (failed: Workload) => boolean {
  const byLevel = onePerWorkload(observations.filter(isChecked).map(({ result }) => result));
  return (failed) => byLevel.get(failed.level)?.some(({ workload }) => failedAt(failed, workload)) ?? false;
}

/** What ran when it was stored and fails now, in words, or null. A failure at a workload that never ran is none. */
export function newFailure(runs: DatedRun[], fresh: Observation[], stored: Observation[]): string | null {
  const [worked, works] = [stored.filter(({ rankable }) => rankable), fresh.filter(({ rankable }) => rankable)];
  const stopped = runs.find(failedWhole);
  if (stopped && worked.length > 0 && works.length === 0) return stopped.reason ?? "The run failed";
  const [ranBefore, runsNow] = [measuredIn(worked), measuredIn(works)];
  const failures = runs
    .flatMap(failedLoads)
    .filter(({ workload }) => ranBefore(workload) && !runsNow(workload))
    .map(({ run, workload }) => `${levelLabel(workload.level)}: ${run.reason ?? "every request failed"}`);
  return unique(failures).join("; ") || null;
}
