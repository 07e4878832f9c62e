import type { Warning } from "@/lib/results/reading";
import type { Block, Cell, Line, TableBlock, TableRow } from "../block";
import { couldBeHeader } from "../tables/header";
import { looksNumeric } from "../tables/numbers";
import { tableOf } from "../tables/table";
import { blocksInLines } from "../text/text-blocks";

/** A row of a worksheet or of Parquet as one line of text. */
export function rowText(cells: Cell[]): string {
  return cells.map((cell) => String(cell ?? "").replace(/[\t\r\n]+/g, " ")).join("\t");
}

function widthOf(cells: Cell[]): number {
  return cells.findLastIndex((cell) => cell !== null) + 1;
}

function filledIn(cells: Cell[]): number {
  return cells.filter((cell) => cell !== null).length;
}

function hasFigures(cells: Cell[]): boolean {
  return cells.some((cell) => typeof cell === "number" || (typeof cell === "string" && looksNumeric(cell)));
}

/** A header is about as wide as the row under it, which a title of a few cells is not. */
function isHeader({ cells }: TableRow, below: TableRow | undefined): boolean {
  const from = cells.findIndex((cell) => cell !== null);
  const names = cells.slice(from, widthOf(cells)).map((cell) => String(cell ?? ""));
  return below !== undefined && widthOf(below.cells) <= widthOf(cells) + 1 && couldBeHeader(names);
}

function startsTable(rows: TableRow[], index: number, current: TableRow[] | undefined): boolean {
  const [above, row] = [rows[index - 1], rows[index]];
  if (!row) return false;
  if (!current || !above) return isHeader(row, rows[index + 1]);
  // What was taken for a header and its row may be lines of a title block, with the real header wider than both.
  const outgrows = filledIn(row.cells) > widthOf(current[0]?.cells ?? []) + 1;
  const sharesValues = row.cells.some(
    (cell, at) => cell !== null && cell !== current[0]?.cells[at] && cell === above.cells[at],
  );
  const afterGap = row.line > above.line + 1 && !sharesValues;
  return (outgrows || afterGap) && !hasFigures(row.cells) && isHeader(row, rows[index + 1]);
}

function tableFrom([head, ...body]: TableRow[], member: string | null, warnings: Warning[]): TableBlock {
  const width = body.reduce((widest, { cells }) => Math.max(widest, widthOf(cells)), widthOf(head?.cells ?? []));
  const fitted = (cells: Cell[]): Cell[] =>
    cells.length === width ? cells : Array.from({ length: width }, (_, at) => cells[at] ?? null);
  const header = fitted(head?.cells ?? []).map((name) => String(name ?? ""));
  const rows = body.map(({ line, cells }) => ({ line, cells: fitted(cells) }));
  return { ...tableOf({ member, warnings }, header, rows, "dot"), typed: true };
}

export function blocksInParquet(grid: Cell[][], member: string | null, warnings: Warning[]): Block[] {
  const rows = grid.map((cells, index) => ({ line: index + 1, cells }));
  return [tableFrom(rows, member, warnings)];
}

/** The tables of a worksheet. A sheet without one may hold a log that was pasted into it. */
export function blocksInSheet(grid: Cell[][], member: string | null, warnings: Warning[]): Block[] {
  const rows = grid.map((cells, index) => ({ line: index + 1, cells })).filter(({ cells }) => widthOf(cells) > 0);
  const titles: Line[] = [];
  const tables: TableRow[][] = [];
  for (const [index, row] of rows.entries()) {
    if (startsTable(rows, index, tables.at(-1))) tables.push([]);
    if (tables.length > 0) tables.at(-1)?.push(row);
    else titles.push({ number: row.line, text: rowText(row.cells).trim() });
  }
  if (tables.length === 0) return blocksInLines(titles.concat({ number: grid.length + 1, text: "" }), member, warnings);
  return tables.map((table, index) => ({ ...tableFrom(table, member, warnings), before: index === 0 ? titles : [] }));
}
