import type { Outage } from "../analysis/capacity";
import type { CurvePoint } from "../boards/curve";
import { usersAt } from "../workload/workload";
import type { Curve } from "./curves";
import type { DatedRun } from "./dated-run";
import { failedInClasses, failedLoads } from "./failed-loads";
import { compareSittings, isLater, type Sitting, type SittingOf, tierOf } from "./sittings";

export type UploadOutage = Outage & { upload: string };

/** For a curve over users, the loads at its lengths that failed, on its engine version or since. */
export function outageFinder(runs: DatedRun[], sittingOf: SittingOf): (curve: Curve) => UploadOutage[] {
  const failures = runs.flatMap(failedLoads).flatMap((load) => {
    const users = usersAt(load.workload.level);
    // A crash that names no load says nothing of how many users are too many.
    return users !== null && (load.point.failed || !load.point.concurrency_assumed) ? { ...load, users } : [];
  });
  if (failures.length === 0) return () => [];
  const sittings = new Map(runs.map((run) => [run.id, sittingOf(run)]));
  const latestOf = (points: CurvePoint[]): Sitting | undefined =>
    points
      .flatMap(({ figures }) => Object.values(figures).flatMap(({ run }) => sittings.get(run) ?? []))
      .sort(compareSittings)
      .at(-1);
  return ({ conditions, points }) => {
    const swept = latestOf(points);
    return failures
      .filter(({ run, point, workload, users }) => {
        const sitting = sittingOf(run);
        if (!failedInClasses(workload, conditions.context, conditions.output)) return false;
        if (!swept || tierOf(sitting) > tierOf(swept)) return false;
        if (run.engine_version !== conditions.engine_version) return isLater(sitting, swept) && !sitting.rerun;
        const measured = latestOf(points.filter(({ x }) => x === users));
        // A crash that ran on another try of the same sitting is past; counted failures are that sitting's result.
        return !measured || (sitting === measured ? Boolean(point.failed) : compareSittings(sitting, measured) > 0);
      })
      .map(({ run: { reason, engine_version, upload }, point: { failed }, users }) => ({
        users,
        failed,
        reason,
        engine_version,
        upload,
      }));
  };
}
