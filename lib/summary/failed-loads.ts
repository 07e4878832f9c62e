import type { Point } from "../results/reading";
import { groupBy } from "../util/collections";
import type { DatedRun } from "./dated-run";
import { type Workload, workloadOf } from "./results";

/** A load of a run that gave no figure because it failed. */
export interface FailedLoad<Run extends DatedRun = DatedRun> {
  run: Run;
  point: Point;
  workload: Workload;
}

/** The one rule for marks, capacity and checks. Of a run that failed, the loads that it measured before have not. */
export function failedLoads<Run extends DatedRun>(run: Run): FailedLoad<Run>[] {
  const hasFailed = ({ failed, measurements }: Point): boolean =>
    run.status === "failed"
      ? Boolean(failed) || measurements.length === 0 || run.points.length === 1
      : Boolean(failed) && measurements.length === 0;
  return run.points
    .filter((point) => point.phase === "warm" && hasFailed(point))
    .map((point) => ({ run, point, workload: workloadOf(point) }));
}

/** A run that failed and names no load, as when the model does not load. */
export function failedWhole(run: DatedRun): boolean {
  return run.status === "failed" && failedLoads(run).length === 0;
}

/** Whether a load failed in these classes. Failed requests often leave no count, or 0, and that fits any. */
export function failedInClasses(failed: Workload, context: number | null, output: number | null): boolean {
  return (
    (!failed.context || context === null || failed.contextClass === context) &&
    (!failed.lengths.output || output === null || failed.outputClass === output)
  );
}

export function failedAt(failed: Workload, { level, contextClass, outputClass }: Workload): boolean {
  return failed.level === level && failedInClasses(failed, contextClass, outputClass);
}

/** One item per load and classes, the last given, by level: few enough to search for each of a large file's points. */
export function onePerWorkload<Item extends { workload: Workload }>(items: Item[]): Map<string, Item[]> {
  const keyOf = ({ level, context, contextClass, lengths, outputClass }: Workload): string =>
    [level, context ? contextClass : null, lengths.output ? outputClass : null].join();
  return groupBy(new Map(items.map((item) => [keyOf(item.workload), item])).values(), ({ workload }) => workload.level);
}
