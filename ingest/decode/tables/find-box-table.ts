import { ReadError } from "@/ingest/read-error";
import type { Line, TableRow } from "../block";
import { nextFilled, numberAt, textAt } from "../text/lines";
import { type Found, lineIn, type Scan, warnAt } from "../text/scan";
import { looksNumeric } from "./numbers";
import { checkRowsSoFar } from "./row-limit";
import { tableOf, textCell } from "./table";
import { checkWidth, MAX_PIECES } from "./width";

const WALL = /[│┃║┆|]/;
/** Corners and junctions: all box-drawing characters but the straight ones. */
const JOINT = /[┌-╋╒-╰+|]/;
const STROKE = /^:?[─━═╌=-]{2,}:?$/;
const MAX_HEADER_LINES = 4;
/** A table is wrapped to fit a terminal, and none is narrower. */
const NARROWEST_WRAPPED = 76;
const CUT_NUMBER = /^[\d.,-]+…$/;

interface BoxLine {
  line: number;
  /** With their padding, which shows how wide each column is. */
  cells: string[];
}

/** How many columns a border such as `┏━━┳━━┓` or `+--+--+` has; 0 for any other line. */
function borderWidth(text: string): number {
  if (!/[─━═╌=-]:?[┌-╋╒-╰+|]$/.test(text.trimEnd().slice(-3))) return 0;
  const strokes = text.split(JOINT, MAX_PIECES).slice(1, -1);
  return strokes.every((stroke) => STROKE.test(stroke)) ? strokes.length : 0;
}

function boxLineAt(lines: Line[], index: number, width: number): BoxLine | null {
  const text = textAt(lines, index);
  // Inside drawn walls, a pipe is a cell's own text.
  const cells = text.split(/[│┃║]/.test(text) ? /[│┃║┆]/ : "|", MAX_PIECES).slice(1, -1);
  return cells.length === width ? { line: numberAt(lines, index), cells } : null;
}

/** A header may take several lines, and `||` extends a heading over the next column. */
function headerOf(lines: BoxLine[]): string[] {
  const spread = lines.map(({ cells }) => {
    let heading = "";
    return cells.map((cell) => {
      heading = cell === "" ? heading : cell.trim();
      return heading;
    });
  });
  return (spread[0] ?? []).map((_, column) => spread.flatMap((names) => names[column] || []).join(" "));
}

/** The lines above the first inner border, if they are a header. */
function headAt(lines: Line[], index: number): { header: string[]; next: number } | null {
  const width = borderWidth(textAt(lines, index));
  // A Markdown table's own rule is no top border.
  if (width < 2 || /\|:?-/.test(textAt(lines, index))) return null;
  const found: BoxLine[] = [];
  for (let at = index + 1; found.length <= MAX_HEADER_LINES; at += 1) {
    const border = borderWidth(textAt(lines, at));
    if (border > 0) return border === width && found.length > 0 ? { header: headerOf(found), next: at + 1 } : null;
    const line = boxLineAt(lines, at, width);
    if (!line) break;
    found.push(line);
  }
  return null;
}

export function startsBoxTable(lines: Line[], index: number): boolean {
  return headAt(lines, index) !== null;
}

/** Whether a line holds only words that did not fit on the line above. */
function isOverflow({ cells }: BoxLine, above: BoxLine, row: TableRow): boolean {
  const overflows = (cell: string, column: number): boolean => {
    const [word = ""] = cell.trim().split(" ", 1);
    const begun = above.cells[column]?.trim() ?? "";
    return word === "" || (!looksNumeric(String(row.cells[column])) && `${begun} ${word}`.length > cell.length - 2);
  };
  const hasFigures = row.cells.some((cell) => looksNumeric(String(cell)));
  return hasFigures && cells.join("|").length >= NARROWEST_WRAPPED && cells.every(overflows);
}

function rowsOf(body: BoxLine[]): TableRow[] {
  const rows: TableRow[] = [];
  for (const [index, line] of body.entries()) {
    const [above, row] = [body[index - 1], rows.at(-1)];
    if (above?.line === line.line - 1 && row && isOverflow(line, above, row)) {
      row.cells = row.cells.map((cell, column) => textCell(`${cell ?? ""} ${line.cells[column]?.trim()}`));
    } else rows.push({ line: line.line, cells: line.cells.map(textCell) });
  }
  return rows;
}

function withoutCutNumbers(scan: Scan, rows: TableRow[]): TableRow[] {
  const isCut = ({ cells }: TableRow): boolean => cells.some((cell) => CUT_NUMBER.test(String(cell)));
  const first = rows.find(isCut);
  const message = "Rows whose numbers the terminal cut short with … were not read. Print them in a wider window.";
  if (first) warnAt(scan, first.line, "cut-number", message);
  return rows.filter((row) => !isCut(row));
}

/** A table drawn with borders, as rich and tabulate print one, whose top border is this line. */
export function findBoxTable(scan: Scan, index: number): Found | null {
  const { lines } = scan;
  const head = headAt(lines, index);
  if (!head) return null;
  checkWidth(scan, numberAt(lines, index), head.header.length);
  const body: BoxLine[] = [];
  let [next, closed] = [head.next, false];
  for (; next < lines.length; next += 1) {
    const text = textAt(lines, next);
    const isBorder = borderWidth(text) > 0;
    if (isBorder && (closed || /[┌┏╒╔╭]/.test(text))) break;
    const line = isBorder ? null : boxLineAt(lines, next, head.header.length);
    if (!isBorder && !line) break;
    if (line) checkRowsSoFar(scan, line.line, body.push(line));
    closed = isBorder;
  }
  if (!closed && WALL.test(textAt(lines, next)) && borderWidth(textAt(lines, next)) === 0) {
    const line = numberAt(lines, next);
    if (nextFilled(lines, next + 1) === lines.length) {
      throw new ReadError("The file is cut off: the last row of its table is incomplete", lineIn(scan, line));
    }
    warnAt(scan, line, "ragged-row", "This row does not fit its table's columns, so the table was read up to it.");
  }
  const rows = withoutCutNumbers(scan, rowsOf(body));
  return { block: rows.length > 0 ? tableOf(scan, head.header, rows, "dot") : null, next, logLines: [] };
}
