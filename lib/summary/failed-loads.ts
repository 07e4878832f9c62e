import type { Point } from "../results/reading";
import { groupBy } from "../util/collections";
import { classOf, contextOf, levelOf } from "../workload/workload";
import type { DatedRun, Observation } from "./observation";

export type Workload = Pick<Observation, "level" | "contextClass" | "outputClass">;

/** The points of a run that gave no figure because they failed. */
export function failedPoints({ status, points }: DatedRun): Point[] {
  return points.filter(
    (point) => point.phase === "warm" && (status === "failed" || (point.failed && point.measurements.length === 0)),
  );
}

/** A run that failed and names no workload, as when the model does not load. */
export function failedWhole(run: DatedRun): boolean {
  return run.status === "failed" && failedPoints(run).length === 0;
}

/** Whether a failed length was of this class. Failed requests often leave no count, or 0, and that fits any. */
export function fitsClass(tokens: number | null, lengthClass: number | null): boolean {
  return !tokens || lengthClass === null || classOf(tokens) === lengthClass;
}

export function failedAt(point: Point, { level, contextClass, outputClass }: Workload): boolean {
  return (
    levelOf(point) === level && fitsClass(contextOf(point), contextClass) && fitsClass(point.output_tokens, outputClass)
  );
}

/** One item per workload, the last given, by level: few enough to search for each of a large file's points. */
export function onePerWorkload<Item extends { point: Point }>(items: Item[]): Map<string, Item[]> {
  const keyOf = (point: Point): string =>
    [levelOf(point), classOf(contextOf(point) || null), classOf(point.output_tokens || null)].join();
  return groupBy(new Map(items.map((item) => [keyOf(item.point), item])).values(), ({ point }) => levelOf(point));
}
