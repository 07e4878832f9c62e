import { nameOf } from "../names/words";
import type { Entry } from "../tree/tree";
import { AT_REST, SUMMARY_ROW } from "../vocabulary/values";

/** Most first cells are ids or names, which are too many to split into words. */
const TITLE = /^[a-z][a-z ().:-]{1,40}$/i;
const NUMBERED = /^\D{0,6}\d+$/;
const PEEK = 50;

function titleOf({ kind, leaves: [first] }: Entry): string {
  const isText = kind === "item" && first?.slot.kind === "value" && typeof first.value === "string";
  return isText && TITLE.test(String(first.value)) ? nameOf(String(first.value)) : "";
}

/** The statistic that a row gives of the numbered rows above it, as in `run: avg`. */
export function statisticOfRow(entry: Entry): string | null {
  const title = titleOf(entry);
  if (!SUMMARY_ROW.test(title)) return null;
  const column = entry.leaves[0]?.slot.leaves.slice(0, PEEK) ?? [];
  return column.some(({ value }) => NUMBERED.test(String(value))) ? title : null;
}

/** A row of the other rows' extremes, spread or totals, or one about the machine at rest. */
export function isNoResult(entry: Entry): boolean {
  return /min|max|st?d|total|sum$/.test(statisticOfRow(entry) ?? "") || AT_REST.test(titleOf(entry));
}
