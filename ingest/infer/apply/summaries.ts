import { extent, mean, median } from "simple-statistics";
import { evenlyTaken, unique } from "@/lib/util/collections";
import { classOf } from "@/lib/workload/workload";
import type { DraftPoint, DraftRun } from "../../draft";
import { type Conditions, SETUP_NAMES } from "../conditions/conditions";
import type { Layout, Scope } from "../conditions/scope";
import { errorOf } from "../fields/observation";
import { nameOf } from "../names/words";
import type { Entry, Leaf } from "../tree/tree";
import { FACTOR, SAMPLE, TOLERANCE } from "../vocabulary/thresholds";
import { AT_REST, COMPARISON_ROW, NUMBERED_ROW, ROW_TITLE, SPREAD_ROW, SUMMARY_ROW } from "../vocabulary/values";
import { centreOf, type Measured } from "./measurements";

/** One record's point, in the run that was made for it. */
export interface Recorded {
  entry: Entry;
  run: DraftRun;
  point: DraftPoint;
  /** Its first figure, unless all are derived. */
  leaf: Leaf | undefined;
}

function titleOf(entry: Entry, leaf: Leaf | undefined = entry.leaves[0]): string {
  const isText = entry.kind === "item" && leaf?.slot.kind === "value" && typeof leaf.value === "string";
  return isText && ROW_TITLE.test(String(leaf.value)) ? nameOf(String(leaf.value)) : "";
}

/** The statistic that a row gives of the numbered rows above it, as `run: avg` does in any column. */
function statisticOfRow(entry: Entry): string {
  const cell = entry.leaves.find(
    (leaf) =>
      SUMMARY_ROW.test(titleOf(entry, leaf)) &&
      leaf.slot.leaves.slice(0, SAMPLE.fields).some(({ value }) => NUMBERED_ROW.test(String(value))),
  );
  return cell ? titleOf(entry, cell) : "";
}

/** A row of the other rows' extremes, spread, totals or differences, or one about the machine at rest. */
export function isNoResult(entry: Entry): boolean {
  return (
    [AT_REST, COMPARISON_ROW].some((words) => words.test(titleOf(entry))) || SPREAD_ROW.test(statisticOfRow(entry))
  );
}

function commonLength(lengths: (number | undefined)[]): number | undefined {
  const known = lengths.filter((length) => length !== undefined);
  return known.length === lengths.length && extent(known)[1] <= FACTOR.noise * extent(known)[0]
    ? median(known)
    : undefined;
}

function recordsBelow(entry: Entry, layout: Layout, most = 24): Entry[] {
  const children = evenlyTaken(
    entry.children.filter((child) => child.kind !== "part" && layout.holdsResults(child)),
    most,
  );
  return children.flatMap((child) => {
    const deeper = most > 2 ? recordsBelow(child, layout, Math.ceil(most / 4)) : [];
    return deeper.length > 0 ? deeper : [child];
  });
}

/** A record that sums up a list of others has the conditions that they agree on. Null if they are of several setups. */
export function withConditionsBelow(entry: Entry, own: Conditions, layout: Layout, scope: Scope): Conditions | null {
  if (own.model && SUMMARY_ROW.test(nameOf(own.model))) return null;
  const below = recordsBelow(entry, layout).map((record) => scope.of(record).conditions);
  if (below.length === 0) return own;
  const values = <Key extends keyof Conditions>(key: Key): Conditions[Key][] =>
    unique(below.map((record) => record[key]));
  const complete = { ...own };
  for (const name of SETUP_NAMES) {
    const [only, other] = values(name).filter(Boolean);
    if (own[name] === undefined && other) return null;
    complete[name] ??= only;
  }
  const levels = values("concurrency");
  if (levels.length === 1) complete.concurrency ??= levels[0];
  if (levels.some((level) => (level ?? 1) > 1) || values("rate").some(Boolean)) complete.manyStreams = true;
  complete.input ??= commonLength(below.map(({ input }) => input));
  if (own.output === undefined || own.outputIsLimit)
    complete.output = commonLength(below.map(({ output }) => output)) ?? own.output;
  return complete;
}

export function placeOf({ run, point }: Recorded): string {
  const { concurrency, request_rate, input_tokens, depth_tokens } = point;
  return JSON.stringify([
    run.model,
    run.quant,
    run.settings,
    concurrency ?? 1,
    request_rate,
    classOf((input_tokens ?? 0) + (depth_tokens ?? 0) || null),
  ]);
}

function discount(summary: Recorded, records: Recorded[]): void {
  const trials = records.filter(({ point }) => (point.phase ?? "warm") === (summary.point.phase ?? "warm"));
  if (!trials.some((trial) => placeOf(trial) === placeOf(summary))) return;
  for (const figure of summary.point.measurements as Measured[]) {
    const isSame = ({ metric, target, basis }: Measured): boolean =>
      metric === figure.metric && target === figure.target && basis === figure.basis;
    const values = trials.flatMap(({ point }) => centreOf((point.measurements as Measured[]).find(isSame)) || []);
    if (
      values.length < Math.max(1, figure.stats.n ?? 0) ||
      errorOf(centreOf(figure) ?? 0, mean(values), median(values)) > TOLERANCE.averaged
    )
      continue;
    figure.stats = { ...figure.stats, n: 0 };
    figure.note ??= "It sums up records that are listed too, so it adds no samples of its own.";
  }
}

/** A summary and its trials are all kept, so the summary must not count as one more trial. */
export function discountSummaries(recorded: Recorded[]): void {
  const below = new Map<Entry, Recorded[]>();
  let rowsAbove: Recorded[] = [];
  let isAfterSummary = false;
  for (const record of recorded.filter(({ entry }) => entry.kind !== "part")) {
    const isSummary = statisticOfRow(record.entry) !== "";
    if (isSummary) discount(record, rowsAbove);
    else if (isAfterSummary || rowsAbove[0]?.entry.parent !== record.entry.parent) rowsAbove = [record];
    else rowsAbove.push(record);
    isAfterSummary = isSummary;
    for (let above = isSummary ? null : record.entry.parent; above; above = above.parent) {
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
