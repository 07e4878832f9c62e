import { median } from "simple-statistics";
import { groupBy, unique } from "@/lib/util/collections";
import type { DraftRun } from "../../draft";
import { SETUP_NAMES } from "../conditions/conditions";
import { isRound } from "../fields/field";
import { errorOf } from "../fields/observation";
import { soleModelIn } from "../names/label";
import type { Entry } from "../tree/tree";
import { SAMPLE, TOLERANCE } from "../vocabulary/thresholds";
import { centreOf, type Measured } from "./measurements";
import type { Recorded } from "./summaries";

/** The records that name their setup alike. */
interface Setup {
  records: Recorded[];
  names: Map<string, unknown>;
  fields: Set<unknown>;
  /** A speed or a latency at each load. */
  levels: Map<string, number>;
  /** All of them, as a summary would print them. */
  printed: Set<string>;
}

export function namesOf(run: DraftRun): Map<string, unknown> {
  const names = SETUP_NAMES.flatMap((name) => (run[name] ? [[name, run[name]] as const] : []));
  return new Map<string, unknown>([...names, ...Object.entries(run.settings ?? {})]);
}

function setupOf(records: Recorded[]): Setup {
  const figures = records.flatMap(({ point, leaf, entry }) =>
    (point.measurements as Measured[]).flatMap((figure) =>
      /^(?!load_).*_(tps|s|rps)$/.test(figure.metric)
        ? {
            ...figure,
            field: (leaf ?? entry.leaves[0])?.slot,
            load: point.concurrency ?? 1,
            value: centreOf(figure) ?? 0,
          }
        : [],
    ),
  );
  return {
    records,
    names: namesOf(records[0]?.run as DraftRun),
    fields: new Set(figures.map(({ field }) => field)),
    levels: new Map(
      [...groupBy(figures, ({ metric, load }) => `${metric} ${load}`)].map(([level, own]) => [
        level,
        median(own.map(({ value }) => value)),
      ]),
    ),
    printed: new Set(figures.flatMap(({ value }) => (isRound(value) ? [] : value.toPrecision(3)))),
  };
}

/** A table without a column of models, cards or quants leaves them to the rest of the file, where that gives only one. */
function shareName(recorded: Recorded[], name: "model" | "hardware" | "quant"): void {
  const named = recorded.filter(({ run }) => run[name]);
  const [value, other] = unique(named.map(({ run }) => run[name]));
  const fields = new Set(named.map(({ leaf }) => leaf?.slot));
  for (const { run, leaf } of other ? [] : recorded) if (!fields.has(leaf?.slot)) run[name] ??= value;
}

function mentionedAbove(entry: Entry | null): string | undefined {
  return entry ? (entry.mentioned ?? mentionedAbove(entry.parent)) : undefined;
}

/** Rows of one table that are named differently are different, and so are records whose names conflict. */
function mayBeSame(own: Setup, other: Setup): boolean {
  const conflicts = [...own.names].some(([key, value]) => (other.names.get(key) ?? value) !== value);
  return own !== other && !conflicts && ![...own.fields].some((field) => other.fields.has(field));
}

function isCopy(own: Setup, other: Setup): boolean {
  return [...own.printed].filter((figure) => other.printed.has(figure)).length > own.printed.size / 2;
}

/** Whether a setup only leaves out what another says, and nothing in their figures tells them apart. */
function saysLess(own: Setup, other: Setup): boolean {
  return (
    [...own.names.keys()].every((key) => other.names.has(key)) &&
    (own.fields.size === 0 || own.names.has("variant") === other.names.has("variant")) &&
    [...own.levels].every(([level, value]) => errorOf(value, other.levels.get(level) ?? value) < TOLERANCE.sameFigure)
  );
}

/**
 * Gives one name to the parts of a file that are about one setup, such as its trials, their summary and its load time.
 * Returns the records that belong to several setups at once, as do summaries over several models.
 */
export function settleSetups(recorded: Recorded[], prose: string[]): Set<Recorded> {
  for (const name of ["model", "hardware"] as const) shareName(recorded, name);
  const named = new Set(recorded.flatMap(({ run, entry }) => (run.model ? entry.parent : [])));
  const mentioned = named.size > 0 ? undefined : soleModelIn(prose);
  for (const { run, entry } of recorded) if (!named.has(entry.parent)) run.model ??= mentioned ?? mentionedAbove(entry);
  for (const own of groupBy(recorded, ({ run }) => run.model).values()) if (own[0]?.run.model) shareName(own, "quant");
  const setups = [...groupBy(recorded, ({ run }) => [...namesOf(run)].join()).values()].map(setupOf);
  const timed = new Set(setups.filter(({ fields }) => fields.size > 0));
  const byModel = groupBy([...timed], ({ names }) => names.get("model"));
  const mixed = new Set<Recorded>();
  for (const own of setups) {
    const near = own.names.has("model") ? (byModel.get(own.names.get("model")) ?? []) : setups;
    const others = near.slice(0, SAMPLE.values).filter((other) => timed.has(other) && mayBeSame(own, other));
    const copied = others.filter((other) => isCopy(own, other));
    const [same, second] = copied.length > 0 ? copied : others.filter((other) => saysLess(own, other));
    const isOfModels = !own.names.has("model") && byModel.size > 2;
    if (same && !second && (copied[0] || !others[1] || own.fields.size === 0)) {
      const [{ run: first }] = same.records as [Recorded];
      const settings = { ...own.records[0]?.run.settings, ...first.settings };
      same.records = same.records.concat(own.records);
      timed.delete(own);
      for (const name of [...SETUP_NAMES, "engine_version", "device_count"] as const) {
        const value = first[name] ?? own.records[0]?.run[name];
        for (const { run } of same.records) Object.assign(run, { settings, [name]: run[name] ?? value });
      }
    } else
      for (const record of own.records) {
        const { entry, leaf } = record;
        const isAside = entry.kind === "part" && entry.parent?.kind !== "item";
        if (own.fields.size === 0 ? second : isOfModels && isAside && leaf) mixed.add(record);
      }
  }
  return mixed;
}
