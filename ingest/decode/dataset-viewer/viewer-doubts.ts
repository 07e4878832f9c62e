import { columnNamed } from "@/ingest/formats/flat-rows/columns";
import type { ViewerColumn } from "./viewer-header";
import type { Stretch } from "./viewer-stretches";

export interface PlacedRow {
  cells: string[];
  /** Settings whose column is in doubt, by a name such as `backend or flags`. */
  doubts: Map<string, string>;
}

/** In flat rows, any column without a meaning of its own is a setting. */
export function settingColumns(columns: ViewerColumn[]): boolean[] {
  const meanings = columns.map(({ name }) => columnNamed(name));
  const isFlat = meanings.includes("metric") && meanings.includes("value");
  return meanings.map((meaning) => isFlat && meaning === null);
}

/**
 * A row from its stretches, or null if a figure, a name or a condition is in doubt. Where it is only unclear which
 * setting a cell is, the cell is kept under all the names that it could have: that loses no row, and guesses nothing.
 */
export function placeRow(stretches: Stretch[], columns: ViewerColumn[], isSetting: boolean[]): PlacedRow | null {
  const row: PlacedRow = { cells: [], doubts: new Map() };
  for (const { from, options } of stretches) {
    const [first = []] = options;
    const open = [...first.keys()].filter((at) => options.some((option) => option[at] !== first[at]));
    if (open.some((at) => !isSetting[from + at])) return null;
    row.cells.push(...first.map((cell, at) => (open.includes(at) ? "" : cell)));
    if (open.length === 0) continue;
    const name = open.map((at) => columns[from + at]?.name).join(" or ");
    row.doubts.set(name, open.flatMap((at) => first[at] || []).join("; "));
  }
  return row;
}
