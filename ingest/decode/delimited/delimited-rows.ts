import { ReadError } from "@/ingest/read-error";
import type { Line, TableRow } from "../block";
import { type BadRows, RowError } from "../tables/bad-rows";
import { textCell } from "../tables/table";
import { nextFilled } from "../text/lines";
import { lineIn, type Scan, warnAt } from "../text/scan";
import { cellsOfAll, type DelimitedRecord } from "./delimited-record";
import { LongRows } from "./long-rows";

/** The records under a header. */
export interface Body {
  records: DelimitedRecord[];
  strays: Line[];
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

function rowOf(line: number, written: string[], width: number, above?: TableRow): TableRow {
  // Most cells repeat the one above, and sharing its text keeps a large table in a fraction of the memory.
  const cells = written.map((text, column) => (text === above?.cells[column] ? above.cells[column] : textCell(text)));
  return { line, cells: cells.length === width ? cells : Array.from({ length: width }, (_, at) => cells[at] ?? null) };
}

export function rowsOf(scan: Scan, delimiter: string, header: string[], body: Body): TableRow[] {
  checkShortRows(scan, header.length, body);
  const { records, bad } = body;
  const cells = cellsOfAll(scan, records, delimiter);
  const rows: TableRow[] = [];
  const long: [number, string[]][] = [];
  for (const { line } of records) {
    const written = cells.next().value ?? [];
    if (written.length > header.length) long.push([line, written]);
    else rows.push(rowOf(line, written, header.length, rows.at(-1)));
  }
  if (long.length === 0) return rows;
  const judge = new LongRows(header, rows, delimiter);
  for (const [line, written] of long) {
    const mended = judge.mend(written);
    if (mended) rows.push(rowOf(line, mended, header.length));
    else bad.add(tooManyCells(scan, line, written.length, header.length));
  }
  return rows.sort((a, b) => a.line - b.line);
}
