import type { Point } from "../results/reading";
import { groupBy } from "../util/collections";
import { failedLoads } from "./failed-loads";
import type { Result } from "./results";
import type { CurrentResults } from "./summary";

/**
 * By id, what still counts of a large setup's runs. A write that only adds runs starts from here, and so reads none
 * of the measurements that are outdated or folded.
 */
export type Checkpoint = Record<string, { recency: number; failed: Point[]; results: Result[] }>;

export function checkpointOf({ runs, sittingOf, observations }: CurrentResults, earlier: Checkpoint): Checkpoint {
  const byRun = groupBy(observations, ({ run }) => run);
  const checkpoint: Checkpoint = {};
  for (const run of runs) {
    if (run.status === "failed" || (run.points.length === 0 && !earlier[run.id])) continue;
    checkpoint[run.id] = {
      recency: sittingOf(run).recency,
      failed: failedLoads(run).map(({ point }) => point),
      results: (byRun.get(run) ?? []).map(({ result }) => ({
        ...result,
        point: { ...result.point, measurements: undefined },
      })),
    };
  }
  return checkpoint;
}

/** A new run can join two sittings or reorder them, and then what was outdated may count again. */
export function stillHolds(checkpoint: Checkpoint, { runs, sittingOf }: CurrentResults): boolean {
  const places = runs
    .flatMap((run) => {
      const before = checkpoint[run.id]?.recency;
      return before === undefined ? [] : { before, after: sittingOf(run).recency };
    })
    .sort((a, b) => a.before - b.before);
  return places.every(({ before, after }, at) => {
    const previous = places[at - 1] ?? { before, after };
    return Math.sign(before - previous.before) === Math.sign(after - previous.after);
  });
}
