import type { TableBlock, TableRow } from "../../decode/block";
import { plainText } from "../../decode/tables/amount";
import { isBlank } from "../../decode/tables/numbers";
import { numberHint, textConditionOf } from "../names/key-kinds";
import { looksLikeModel } from "../names/label";
import { nameOf } from "../names/words";
import { LABEL_NAMES } from "../vocabulary/conditions";
import { DITTO } from "../vocabulary/structure";

// What people leave out of a table that they write for readers.

function isEmpty(cell: TableRow["cells"][number] | undefined): boolean {
  return isBlank(String(cell ?? ""));
}

/** A report names a model or a test once, over all its rows. A script's empty cell is a gap, unless it is a model's. */
function isMerged({ header, before }: TableBlock, column: number): boolean {
  const name = header[column] ?? "";
  const isCondition = numberHint(name) || textConditionOf(name) || LABEL_NAMES.test(nameOf(name));
  return textConditionOf(name) === "model" || (before.length > 0 && Boolean(isCondition));
}

/** Fills ditto marks, and the empty cells that a row begins with, from the row above. */
export function withMergedCells(block: TableBlock): TableBlock {
  const isGrouped = block.rows.filter(({ cells }) => isEmpty(cells[0])).length > 1 && isMerged(block, 0);
  const isDitto = (cell: unknown): boolean => typeof cell === "string" && cell.length < 20 && DITTO.test(cell);
  if (!isGrouped && !block.rows.some(({ cells }) => cells.some(isDitto))) return block;
  const merged = block.header.map(
    (_, column) => isGrouped && (textConditionOf(block.header[column] ?? "") || isMerged(block, column)),
  );
  let above: TableRow["cells"] = [];
  const rows = block.rows.map(({ line, cells }) => {
    const start = cells.findIndex((cell, column) => !isEmpty(cell) || !merged[column]);
    above = cells.map((cell, column) => (column < start || isDitto(cell) ? (above[column] ?? null) : cell));
    return { line, cells: above };
  });
  return { ...block, rows };
}

/** The text of a row that only heads those below it: it is bold, or a model above rows that name none. */
export function groupTitleOf({ cells: [first, ...rest] }: TableRow, next: TableRow | undefined): string | null {
  if (typeof first !== "string" || !next || !rest.every(isEmpty) || next.cells.slice(1).every(isEmpty)) return null;
  const isTitle = /^\*\*.+\*\*$/.test(first) || (looksLikeModel(first) && !looksLikeModel(String(next.cells[0])));
  return isTitle ? plainText(first) : null;
}
