import type { Mark } from "../boards/figure";
import type { DatedRun } from "./dated-run";
import { failedAt, failedLoads, failedWhole, onePerWorkload } from "./failed-loads";
import type { Workload } from "./results";
import { compareSittings, isLater, type Sitting, type SittingOf, tierOf } from "./sittings";

/** Codes of the marks that say what happened after a figure. A history shows that by itself. */
export const OUTDATED = new Set(["older-version", "later-failure", "superseded"]);

const LATER_FAILURE: Mark = { code: "later-failure", message: "A later try failed. The setup's history says why." };
const SUPERSEDED: Mark = {
  code: "superseded",
  message: "A later version of its file measures this setup again, but not at this workload.",
};
const FUTURE_DATE: Mark = {
  code: "future-date",
  message: "Its date is after its upload, so it does not count as the latest. Correct the date.",
};

function olderVersion({ version, rerun }: Sitting, current: Sitting): Mark[] {
  if (!version || !current.version || version === current.version) return [];
  const message = `Measured on ${version}; this setup ${rerun ? "had already" : "has since"} been run on ${current.version}.`;
  return [{ code: "older-version", message }];
}

/** For a figure of one of a setup's sittings, the reasons why it may no longer hold. */
export function outdatedMarks(
  runs: DatedRun[],
  sittingOf: SittingOf,
): (sitting: Sitting, workload: Workload) => Mark[] {
  const worked = runs.filter(({ status }) => status === "ok").map(sittingOf);
  const current = worked.sort(compareSittings).at(-1);
  if (!current) return () => [];
  const standing = worked.filter((sitting) => tierOf(sitting) === tierOf(current));
  const hasStopped = runs.some((run) => failedWhole(run) && standing.every((other) => isLater(sittingOf(run), other)));
  const failures = onePerWorkload(
    runs
      .flatMap((run) => failedLoads(run).map(({ workload }) => ({ sitting: sittingOf(run), workload })))
      .sort((a, b) => tierOf(b.sitting) - tierOf(a.sitting) || a.sitting.step - b.sitting.step),
  );
  return (sitting, workload) => {
    const marks = sitting.future ? [] : olderVersion(sitting, current);
    const isAfter = failures
      .get(workload.level)
      ?.some((failure) => isLater(failure.sitting, sitting) && failedAt(failure.workload, workload));
    if (hasStopped || isAfter) marks.unshift(LATER_FAILURE);
    if (sitting.superseded) marks.push(SUPERSEDED);
    if (sitting.future) marks.push(FUTURE_DATE);
    return marks;
  };
}
