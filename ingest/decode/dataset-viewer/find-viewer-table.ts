import { LimitError, ReadError } from "@/ingest/read-error";
import { formatCount } from "@/lib/text/format";
import type { Cell, Line } from "../block";
import { ruleIn, splitAtPipes } from "../tables/find-pipe-table";
import { tableOf } from "../tables/table";
import { numberAt, textAt } from "../text/lines";
import { type Found, lineIn, type Scan, warnAt } from "../text/scan";
import { alignRows } from "./viewer-align";
import type { PlacedRow } from "./viewer-doubts";
import {
  canHold,
  MAX_VIEWER_COLUMNS,
  startsWithHeading,
  type ViewerColumn,
  type ViewerHeader,
  viewerHeaderAt,
} from "./viewer-header";

const ROWS_A_PAGE = 100;
const MAX_ROWS_TO_ALIGN = 5000;
const MAX_ROWS_NAMED = 20;
const MAX_FALSE_STARTS = 200;
const ADVICE = "Download the dataset as CSV or Parquet instead";

interface CopiedRow {
  line: number;
  /** Without the empty cells at its end. */
  cells: string[];
}

/** A browser copies a table of styled cells with each cell, and each tab between two, on a line of its own. */
function rowTextAt(lines: Line[], index: number): { text: string; next: number } {
  let text = textAt(lines, index);
  let next = index + 1;
  while (textAt(lines, next) === "\t") {
    const cell = textAt(lines, next + 1);
    text += cell === "\t" ? "\t" : `\t${cell}`;
    next += cell === "\t" ? 1 : 2;
  }
  return { text, next };
}

/** Passes over empty lines, but for one that is the empty first cell of a row copied a cell to a line. */
function nextRow(lines: Line[], from: number): number {
  let index = from;
  while (index < lines.length && textAt(lines, index).trim() === "" && textAt(lines, index + 1) !== "\t") index += 1;
  return index;
}

function copiedRows(lines: Line[], header: ViewerHeader): { rows: CopiedRow[]; next: number } {
  const rows: CopiedRow[] = [];
  let next = header.next;
  for (let index = nextRow(lines, next); index < lines.length; index = nextRow(lines, next)) {
    const row = rowTextAt(lines, index);
    if (!row.text.includes(header.separator)) break;
    next = row.next;
    if (ruleIn(row.text)) continue;
    const cells =
      header.separator === "|"
        ? splitAtPipes(row.text.replace(/^\|/, ""))
        : row.text.split("\t").map((cell) => cell.trim());
    rows.push({ line: numberAt(lines, index), cells: cells.slice(0, cells.findLastIndex(Boolean) + 1) });
  }
  return { rows: rows.filter(({ cells }) => cells.length > 0), next };
}

function cellOf(column: ViewerColumn, text = ""): Cell {
  if (text === "" || text === "null") return null;
  // A column of mixed types shows its values as JSON.
  return column.type === "unknown" ? text.replace(/^"(.*)"$/, "$1") : text;
}

function inPlace(cells: string[], columns: ViewerColumn[]): PlacedRow | null {
  const fits = cells.every((cell, at) => columns[at] && (cell === "" || canHold(columns[at], cell)));
  return fits ? { cells, doubts: new Map() } : null;
}

function realigned(scan: Scan, line: number, rows: CopiedRow[], columns: ViewerColumn[]): (PlacedRow | null)[] {
  if (rows.length > MAX_ROWS_TO_ALIGN) {
    throw new LimitError(
      `The copied page has more than ${formatCount(MAX_ROWS_TO_ALIGN)} rows to put back in their columns. ${ADVICE}`,
      lineIn(scan, line),
    );
  }
  const cells = rows.map((row) => row.cells);
  const alignment = alignRows(cells, columns, rows.length % ROWS_A_PAGE !== 0);
  if (alignment.counts === "exceeded") {
    const cause = "The copied page lost its empty cells, and no way of putting the others back agrees with its header";
    throw new ReadError(`${cause}. ${ADVICE}`, lineIn(scan, line));
  }
  if (alignment.rows.some((row, index) => row?.cells.slice(0, cells[index]?.length).includes(""))) {
    const check =
      alignment.counts === "met"
        ? "The result agrees with the header's counts of distinct values."
        : "The page shows only a part of the dataset, so the header's counts could not confirm the result.";
    warnAt(scan, line, "realigned", `The copy lost its empty cells, so the others were put back by column. ${check}`);
  }
  const doubtful = rows.find((_, at) => alignment.rows[at]?.doubts.size);
  if (doubtful) {
    const message =
      "It is unclear which setting some cells are, so they are kept under all the names that they could have";
    warnAt(scan, doubtful.line, "ambiguous-setting", `${message}. ${ADVICE}.`);
  }
  return alignment.rows;
}

/** A table copied from the Hugging Face dataset viewer, whose header starts on this line. */
export function findViewerTable(scan: Scan, index: number): Found | null {
  if (scan.falseStarts.viewer > MAX_FALSE_STARTS || !startsWithHeading(scan.lines, index)) return null;
  const header = viewerHeaderAt(scan.lines, index);
  if (!header) {
    scan.falseStarts.viewer += 1;
    return null;
  }
  const { columns } = header;
  const line = numberAt(scan.lines, index);
  if (columns.length > MAX_VIEWER_COLUMNS) {
    throw new LimitError(`The copied page has more than ${MAX_VIEWER_COLUMNS} columns. ${ADVICE}`, lineIn(scan, line));
  }
  const { rows, next } = copiedRows(scan.lines, header);
  if (rows.length === 0) return { block: null, next, logLines: [] };
  const nothingDropped =
    rows.some(({ cells }) => cells.includes("")) || rows.every(({ cells }) => cells.length === columns.length);
  const placed = nothingDropped
    ? rows.map(({ cells }) => inPlace(cells, columns))
    : realigned(scan, line, rows, columns);
  const unplaced = rows.filter((_, at) => !placed[at]);
  if (unplaced.length === rows.length) {
    throw new ReadError(`The cells of the copied page cannot be matched to its columns. ${ADVICE}`, lineIn(scan, line));
  }
  for (const row of unplaced.slice(0, MAX_ROWS_NAMED)) {
    const share = `${unplaced.length} of ${rows.length} rows`;
    const message = `It is unclear which columns the cells on line ${row.line} belong to, so it was not read (${share}).`;
    warnAt(scan, row.line, "ambiguous-row", `${message} ${ADVICE}.`);
  }
  const doubts = [...new Set(placed.flatMap((row) => [...(row?.doubts.keys() ?? [])]))];
  const read = rows.flatMap(({ line }, at) => {
    const row = placed[at];
    if (!row) return [];
    const cells = columns.map((column, position) => cellOf(column, row.cells[position]));
    return [{ line, cells: cells.concat(doubts.map((name) => row.doubts.get(name) ?? null)) }];
  });
  const names = columns.map(({ name }) => name).concat(doubts);
  return { block: tableOf(scan, names, read, "dot"), next, logLines: [] };
}
