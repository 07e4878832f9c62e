import { ReadError } from "@/ingest/read-error";
import type { Cell, Line, TableRow } from "../block";
import { type BadRows, RowError } from "../tables/bad-rows";
import { textCell } from "../tables/table";
import { nextFilled } from "../text/lines";
import { lineIn, type Scan, warnAt } from "../text/scan";
import { type DelimitedRecord, hasQuotes, plainCells, quotedCells } from "./delimited-record";
import { LongRows } from "./long-rows";

/** A table of more rows keeps each as its line. */
const MAX_SPLIT_ROWS = 50_000;

/** The records under a header. */
export interface Body {
  records: DelimitedRecord[];
  logLines: Line[];
  next: number;
  bad: BadRows;
}

export function tooManyCells(scan: Scan, line: number, cells: number, width: number): RowError {
  const cause = `This row has ${cells} cells, but the header has ${width}`;
  return new RowError(`${cause}. Put a cell that holds the separator in quotes`, lineIn(scan, line));
}

/** Some writers leave out a row's empty last cells. One short row that ends the file is a cut, though. */
function checkShortRows(scan: Scan, width: number, { records, next }: Body): void {
  const short = records.filter((record) => record.width < width);
  const [first] = short;
  if (!first) return;
  const counts = `has ${first.width} cells, but the header has ${width}`;
  if (first === records.at(-1) && nextFilled(scan.lines, next) === scan.lines.length) {
    // A row that was ended properly and lacks one cell is a slip in a table kept by hand. Which cell is unknown.
    const isSlip = records.length > 2 && first.width === width - 1 && next < scan.lines.length;
    if (!isSlip) throw new ReadError(`The file is cut off: its last row ${counts}`, lineIn(scan, first.line));
    warnAt(scan, first.line, "short-row", `The last row ${counts}, so it was left out.`);
    records.pop();
    return;
  }
  const others = short.length > 1 ? ` ${short.length - 1} more rows are short too.` : "";
  warnAt(scan, first.line, "short-row", `This row ${counts}. Its last cells were taken as empty.${others}`);
}

function cellsOf(written: string[], width: number, above: Cell[] = []): Cell[] {
  // Most cells repeat the one above, and sharing its text keeps a large table in a fraction of the memory.
  const cells = written.map((text, column) => (text === above[column] ? above[column] : textCell(text)));
  return cells.length === width ? cells : Array.from({ length: width }, (_, at) => cells[at] ?? null);
}

/**
 * Makes the rows of one table that are split when they are read, since cells take five times the memory of their line.
 * Readers go through a table row by row, so the latest row's cells are kept.
 */
function unsplitRows(delimiter: string, width: number): new (line: number, text: string) => TableRow {
  let [latest, cells]: [TableRow | null, Cell[]] = [null, []];
  return class {
    constructor(
      readonly line: number,
      private readonly text: string,
    ) {}

    get cells(): Cell[] {
      if (this !== latest) cells = cellsOf(plainCells(this.text, delimiter), width, cells);
      latest = this;
      return cells;
    }
  };
}

export function rowsOf(scan: Scan, delimiter: string, header: string[], body: Body): TableRow[] {
  checkShortRows(scan, header.length, body);
  const { records, bad } = body;
  const quoted = quotedCells(scan, records, delimiter);
  const UnsplitRow = records.length > MAX_SPLIT_ROWS ? unsplitRows(delimiter, header.length) : null;
  const rows: TableRow[] = [];
  const long: [number, string[]][] = [];
  let above: Cell[] = [];
  for (const record of records) {
    const { line, text, width } = record;
    if (UnsplitRow && width <= header.length && !hasQuotes(record)) {
      rows.push(new UnsplitRow(line, text));
      continue;
    }
    const written = hasQuotes(record) ? (quoted.next().value ?? []) : plainCells(text, delimiter);
    if (written.length > header.length) long.push([line, written]);
    else {
      above = cellsOf(written, header.length, above);
      rows.push({ line, cells: above });
    }
  }
  if (long.length === 0) return rows;
  const judge = new LongRows(header, rows, delimiter);
  for (const [line, written] of long) {
    const mended = judge.mend(written);
    if (mended) rows.push({ line, cells: cellsOf(mended, header.length) });
    else bad.add(tooManyCells(scan, line, written.length, header.length));
  }
  return rows.sort((a, b) => a.line - b.line);
}
