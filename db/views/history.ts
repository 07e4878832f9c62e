import { historyOf } from "@/lib/analysis/history";
import { METRICS } from "@/lib/metrics/metrics";
import { observe } from "@/lib/summary/observation";
import { unique } from "@/lib/util/collections";
import type { HistoryData, HistoryQuery } from "@/lib/views/analyses";
import type { Db } from "../connection";
import { homesOf, onRig } from "../index/boards";
import { select } from "../index/selection";
import { runsOfSetup } from "../read/stored-runs";
import { metricsWithData } from "./choose-board";
import { pageOf } from "./page-of";

const MAX_FAILURES = 10;

export function loadHistory(db: Db, query: HistoryQuery): HistoryData {
  const { metric } = query;
  const selection = select(db, query);
  const repeated = unique(homesOf(db, metric).map(({ setup }) => setup))
    .filter((setup) => setup.points.history > 1 || selection.chosen.includes(setup))
    .sort((a, b) => b.latest_day.localeCompare(a.latest_day) || a.key - b.key);
  const { items, paging } = pageOf(db, repeated.filter(selection.matches), query, selection, repeated);
  const rows = items.map((setup) => {
    const runs = runsOfSetup(db, setup.key, query.upload);
    const { target, steps } = historyOf(observe(runs), metric);
    return {
      ...setup.setup,
      target,
      steps: steps.map((step) => ({ ...step, figure: onRig(step.figure, metric, setup) })),
      failures: runs
        .filter(({ status }) => status === "failed")
        .slice(-MAX_FAILURES)
        .map(({ id, day, engine_version, reason, upload }) => ({
          run: id,
          day,
          engine_version,
          reason,
          uploads: [upload],
        })),
    };
  });
  const metrics = unique([...metricsWithData(db), metric]).map((id) => ({
    label: METRICS[id].label,
    params: { metric: id },
    selected: id === metric,
  }));
  return { ...paging, metric, metrics, rows: rows.sort((a, b) => b.steps.length - a.steps.length) };
}
