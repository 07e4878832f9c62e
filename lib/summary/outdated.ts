import { compareNames } from "../collections";
import type { Mark } from "../figure";
import { failedAt, failedPoints, failedWhole, onePerWorkload, type Workload } from "./failed-loads";
import type { DatedRun } from "./observation";

/** Codes of the marks that say what happened after a figure. A history shows that by itself. */
export const OUTDATED = new Set(["older-version", "later-failure"]);

const NONE: Mark[] = [];
const LATER_FAILURE: Mark[] = [{ code: "later-failure", message: "A later try failed. The setup's history says why." }];

function newest(runs: DatedRun[]): DatedRun | undefined {
  const order = (a: DatedRun, b: DatedRun): number =>
    a.day.localeCompare(b.day) || compareNames(a.engine_version ?? "", b.engine_version ?? "");
  return runs.reduce<DatedRun | undefined>((found, run) => (found && order(found, run) >= 0 ? found : run), undefined);
}

/** Within one upload, a run with no date is not later than those with one. */
function isLater(run: DatedRun, than: DatedRun): boolean {
  return run.day > than.day && (run.date !== null || run.upload !== than.upload);
}

/** For a figure of one of a setup's runs, the reasons why it may no longer hold. */
export function outdatedMarks(runs: DatedRun[]): (run: DatedRun, workload: Workload) => Mark[] {
  const current = newest(runs.filter(({ status }) => status === "ok"));
  const hasStopped = current !== undefined && runs.some((run) => failedWhole(run) && isLater(run, current));
  const failures = onePerWorkload(
    runs
      .flatMap((run) => failedPoints(run).map((point) => ({ run, point })))
      .sort((a, b) => a.run.day.localeCompare(b.run.day)),
  );
  return (run, workload) => {
    const failed =
      hasStopped ||
      failures.get(workload.level)?.some((failure) => isLater(failure.run, run) && failedAt(failure.point, workload))
        ? LATER_FAILURE
        : NONE;
    const [own, latest] = [run.engine_version, current?.engine_version];
    if (!current || !own || !latest || own === latest || !isLater(current, run)) return failed;
    const message = `Measured on ${own}; this setup has since been run on ${latest}.`;
    return [...failed, { code: "older-version", message }];
  };
}
