import { compareNames } from "../collections";
import type { Mark } from "../figure";
import type { DatedRun } from "./observation";

/** Codes of the marks that say what happened after a figure. A history shows that by itself. */
export const OUTDATED = new Set(["older-version", "later-failure"]);

const NONE: Mark[] = [];

function newest(runs: DatedRun[]): DatedRun | undefined {
  const order = (a: DatedRun, b: DatedRun): number =>
    a.day.localeCompare(b.day) || compareNames(a.engine_version ?? "", b.engine_version ?? "");
  return runs.reduce<DatedRun | undefined>((found, run) => (found && order(found, run) >= 0 ? found : run), undefined);
}

/** Within one upload, a run with no date is not later than those with one. */
function isLater(run: DatedRun, than: DatedRun): boolean {
  return run.day > than.day && (run.date !== null || run.upload !== than.upload);
}

/** For each of one setup's runs, the reasons why its figures may no longer hold. */
export function outdatedMarks(runs: DatedRun[]): (run: DatedRun) => Mark[] {
  const current = newest(runs.filter(({ status }) => status === "ok"));
  // A failure at a stated load says nothing of lighter ones; capacity counts it instead.
  const failure = newest(
    runs.filter(
      ({ status, points }) => status === "failed" && points.every(({ concurrency }) => (concurrency ?? 1) === 1),
    ),
  );
  const failed =
    failure && current && isLater(failure, current)
      ? [{ code: "later-failure", message: "This setup's latest run failed. Its history says why." }]
      : NONE;
  return (run) => {
    const [own, latest] = [run.engine_version, current?.engine_version];
    if (!current || !own || !latest || own === latest || !isLater(current, run)) return failed;
    const message = `Measured on ${own}; this setup has since been run on ${latest}.`;
    return [...failed, { code: "older-version", message }];
  };
}
