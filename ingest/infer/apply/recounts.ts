import { mean, median } from "simple-statistics";
import { classOf } from "@/lib/workload/workload";
import type { DraftPoint, DraftRun } from "../../draft";
import type { Entry } from "../tree/tree";
import { centreOf, type Measured } from "./measurements";
import { statisticOfRow } from "./row-titles";

/** One record's point, in the run that was made for it. */
export interface Recorded {
  entry: Entry;
  run: DraftRun;
  point: DraftPoint;
}

const SAME = 0.01;
const NOTE = "It sums up records that are listed too, so it adds no samples of its own.";

function placeOf({ run, point }: Recorded): string {
  const { concurrency, request_rate, input_tokens, depth_tokens, phase } = point;
  const context = classOf((input_tokens ?? 0) + (depth_tokens ?? 0) || null);
  return JSON.stringify([run.model, run.quant, run.settings, concurrency ?? 1, request_rate, context, phase ?? "warm"]);
}

function sumsUp(summary: Recorded, figure: Measured, records: Recorded[]): boolean {
  const isSame = ({ metric, target, basis }: Measured): boolean =>
    metric === figure.metric && target === figure.target && basis === figure.basis;
  const trials = records.filter(({ point }) => (point.phase ?? "warm") === (summary.point.phase ?? "warm"));
  const found = trials.flatMap((record) => {
    const value = centreOf((record.point.measurements as Measured[]).find(isSame));
    return value ? [{ record, value }] : [];
  });
  const values = found.map(({ value }) => value);
  if (values.length === 0 || values.length < (figure.stats.n ?? 0)) return false;
  const isCentre = [mean(values), median(values)].some(
    (centre) => Math.abs(centre / (centreOf(figure) ?? 0) - 1) < SAME,
  );
  return isCentre && found.some(({ record }) => placeOf(record) === placeOf(summary));
}

function discount(summary: Recorded, records: Recorded[]): void {
  for (const figure of records.length > 0 ? (summary.point.measurements as Measured[]) : []) {
    if (!sumsUp(summary, figure, records)) continue;
    figure.stats = { ...figure.stats, n: 0 };
    figure.note ??= NOTE;
  }
}

/** A summary and its trials are all kept, so the summary must not count as one more trial. */
export function discountSummaries(recorded: Recorded[]): void {
  const below = new Map<Entry, Recorded[]>();
  let rowsAbove: Recorded[] = [];
  let isAfterSummary = false;
  for (const record of recorded.filter(({ entry }) => entry.kind !== "part")) {
    const isSummaryRow = statisticOfRow(record.entry) !== null;
    if (isSummaryRow) discount(record, rowsAbove);
    else if (isAfterSummary || rowsAbove[0]?.entry.parent !== record.entry.parent) rowsAbove = [record];
    else rowsAbove.push(record);
    isAfterSummary = isSummaryRow;
    for (let above = isSummaryRow ? null : record.entry.parent; above; above = above.parent) {
      if (!below.has(above)) below.set(above, []);
      below.get(above)?.push(record);
    }
  }
  for (const record of recorded) {
    const { kind, children, stated, parent } = record.entry;
    const isBesideItsRecords = kind === "part" && children.length === 0 && !stated;
    discount(record, below.get((isBesideItsRecords && parent) || record.entry) ?? []);
  }
}
