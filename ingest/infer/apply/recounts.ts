import { mean, median } from "simple-statistics";
import { classOf } from "@/lib/workload";
import type { DraftPoint, DraftRun } from "../../draft";
import type { Entry } from "../tree/tree";
import { SUMMARY_ROW } from "../vocabulary/values";
import { nameOf } from "../words/words";
import { centreOf, type Measured } from "./measurements";

/** One record's point, in the run that was made for it. */
export interface Recorded {
  entry: Entry;
  run: DraftRun;
  point: DraftPoint;
}

const SAME = 0.01;
const NOTE = "It sums up records that are listed too, so it adds no samples of its own.";

/** The statistic that a table's row gives of the rows above it, as in `run: avg`. */
export function statisticOfRow({ leaves: [first], kind }: Entry): string | null {
  const isNamed = kind === "item" && first?.slot.kind === "value" && typeof first.value === "string" && !first.amount;
  const name = isNamed ? nameOf(String(first.value)) : "";
  const isAmongNumbered = (): boolean =>
    first?.slot.leaves.some(({ value }) => /^\D{0,6}\d+$/.test(String(value))) ?? false;
  return SUMMARY_ROW.test(name) && isAmongNumbered() ? name : null;
}

/** The entry below which lie the records that this one may sum up. */
function reachOf(entry: Entry): Entry {
  const isBeside = entry.kind === "part" ? entry.children.length === 0 : statisticOfRow(entry) !== null;
  return (isBeside && entry.parent) || entry;
}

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

/** A summary and its trials are all kept, so the summary must not count as one more trial. */
export function discountSummaries(recorded: Recorded[]): void {
  const below = new Map<Entry, Recorded[]>();
  for (const record of recorded) {
    if (record.entry.kind === "part" || statisticOfRow(record.entry)) continue;
    for (let above = record.entry.parent; above; above = above.parent) {
      if (!below.has(above)) below.set(above, []);
      below.get(above)?.push(record);
    }
  }
  for (const summary of recorded) {
    const records =
      summary.entry.stated && summary.entry.children.length === 0 ? undefined : below.get(reachOf(summary.entry));
    for (const figure of records ? (summary.point.measurements as Measured[]) : []) {
      if (sumsUp(summary, figure, records ?? []))
        Object.assign(figure, { stats: { ...figure.stats, n: 0 }, note: figure.note ?? NOTE });
    }
  }
}
