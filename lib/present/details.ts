import { boardDistance } from "../boards/board";
import { isMetric, METRICS, type MetricId } from "../metrics/metrics";
import { isGuess } from "../results/evidence";
import { GUESSED } from "../results/guesses";
import type { Measurement, Point } from "../results/reading";
import { formatQuantity, plural } from "../text/format";
import { basisLabel, caveatsOf, figureText, joinLabel, setupLabel, targetLabel, workloadLabel } from "../text/labels";
import { minBy } from "../util/collections";
import type { Cell } from "../views/compare";
import type { Profile, RunData } from "../views/details";
import { contextLabel, contextOf, levelLabel, levelOf } from "../workload/workload";
import { orMissing, type Presentation, WITHDRAWN } from "./presentation";

const MAX_PROFILE_METRICS = 5;

/** The first few metrics that any of these setups has. */
export function profileMetrics({ rows }: Profile): MetricId[] {
  const preferred: MetricId[] = [
    "decode_tps",
    "prefill_tps",
    "ttft_s",
    "output_tps",
    "embed_tps",
    "load_s",
    "kv_usable_tokens",
    "bandwidth_gbs",
    "memory_gib",
    "power_w",
    "e2e_tps",
    "e2e_s",
  ];
  return preferred
    .filter((metric) => rows.some(({ cells }) => cells.some((cell) => cell.metric === metric)))
    .slice(0, MAX_PROFILE_METRICS);
}

export function profileCell(cells: Cell[], metric: MetricId): Cell | undefined {
  return minBy(
    cells.filter((cell) => cell.metric === metric),
    (cell) => (cell.target === "" ? 0 : 1e15) + boardDistance(cell),
  );
}

export function cellConditions({ metric, target, figure }: Cell): string {
  return joinLabel(targetLabel(target), METRICS[metric].workload !== "any" && workloadLabel(figure));
}

export function presentProfile(data: Profile): Presentation {
  const metrics = profileMetrics(data);
  const rows = data.rows.map((row) => [
    setupLabel(row),
    ...metrics.map((metric) => {
      const cell = profileCell(row.cells, metric);
      return orMissing(
        row,
        cell && joinLabel(figureText(cell.figure, METRICS[metric].unit), cellConditions(cell), caveatsOf(cell.figure)),
      );
    }),
  ]);
  const columns = ["Setup", ...metrics.map((metric) => METRICS[metric].label)];
  return {
    title: data.label,
    conditions: plural(data.total, "setup"),
    table: { columns, numeric: metrics.map((_, index) => index + 1), rows },
    charts: [],
  };
}

export function measurementLabel({ metric, target }: Measurement): string {
  return joinLabel(isMetric(metric) ? METRICS[metric].label : metric, target && targetLabel(target));
}

export function measurementText({ value, value_is, unit, stats }: Measurement): string {
  return value_is === "range" ? formatQuantity(stats.min ?? value, unit, stats.max) : formatQuantity(value, unit);
}

export function pointLabel(point: Point): string {
  return joinLabel(
    levelLabel(levelOf(point)) + (point.concurrency_assumed ? " (assumed)" : ""),
    contextLabel(contextOf(point)),
    point.phase === "cold" && "cold",
  );
}

export function presentRun({ rows: [run] }: RunData): Presentation {
  const rows = (run?.points ?? []).flatMap((point) =>
    point.measurements.map((measurement) => [
      measurementLabel(measurement),
      joinLabel(measurementText(measurement), isGuess(measurement) && GUESSED),
      pointLabel(point),
      basisLabel(measurement.basis),
    ]),
  );
  return {
    title: run ? setupLabel(run) : "Run",
    conditions: run?.withdrawn
      ? WITHDRAWN
      : joinLabel(
          run?.day,
          run?.engine_version,
          run?.status === "failed" && `failed: ${run.reason ?? "no reason given"}`,
        ),
    table: { columns: ["Metric", "Figure", "Workload", "Timed by"], numeric: [1], rows },
    charts: [],
  };
}
