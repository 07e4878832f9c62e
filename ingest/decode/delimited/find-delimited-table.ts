import { LimitError, NoResultError, ReadError } from "@/ingest/read-error";
import type { Line } from "../block";
import { BadRows, RowError } from "../tables/bad-rows";
import { startsBoxTable } from "../tables/find-box-table";
import { startsPipeTable } from "../tables/find-pipe-table";
import { couldBeHeader } from "../tables/header";
import { looksNumeric } from "../tables/numbers";
import { checkRowsSoFar } from "../tables/row-limit";
import { type Convention, isTotalRow, tableOf } from "../tables/table";
import { checkWidth, MAX_COLUMNS } from "../tables/width";
import { warnOfCutFigure } from "../text/cut-figure";
import { isEngineLog, isSectionBreak, nextFilled, textAt } from "../text/lines";
import { type Found, lineIn, type Scan, warnAt } from "../text/scan";
import { type DelimitedRecord, exactCells, recordAt, roughCells } from "./delimited-record";
import { type Body, rowsOf, tooManyCells } from "./delimited-rows";

const CONVENTIONS: Record<string, Convention> = { "\t": "either", ";": "comma", ",": "dot", "|": "dot" };
/** How far a header's first row may be, and how many lines it may span. */
const LOOK_AHEAD = 30;
const MAX_FALSE_STARTS = 200;
/** So many rows of one width are no code or prose. */
const MIN_ROWS_OF_SURE_TABLE = 4;
const IDENTIFIER = /^[\w.()/%-]*$/;
/** The comma in `TTFT: 121,5` parts no columns. */
const KEYED_DECIMAL = /:\s+\d+,\d/;
/** Nor does one in a sentence that a program logs with its place in the source. */
const LOGGED_SENTENCE = /\.py:\d+\] \S+ \S/;

/** As in `[INFO] speeds: 17.8, 19.1`, which may have as many commas as a row. */
const LOG_TAG = /^\s*\[\w+\] /;

interface Head {
  delimiter: string;
  record: DelimitedRecord;
  names: string[];
}

function isEmptyRow(text: string): boolean {
  return !/[^\s,;"]/.test(text) || /^\s*-{2,}(?:[+|]?-+)*\s*$/.test(text);
}

function isComment(text: string): boolean {
  return /^#(?: |$)/.test(text);
}

function headAt(lines: Line[], index: number): Head | null {
  const text = textAt(lines, index);
  if (isComment(text) || /^[\s>]*[|{│┃]/.test(text) || KEYED_DECIMAL.test(text) || isEngineLog(text)) return null;
  if (LOGGED_SENTENCE.test(text)) return null;
  let best: Head | null = null;
  for (const delimiter of Object.keys(CONVENTIONS)) {
    if (!text.includes(delimiter)) continue;
    const record = recordAt(lines, index, delimiter, 4);
    if (record.open || record.width <= (best?.record.width ?? 1)) continue;
    best = { delimiter, record, names: roughCells(record, delimiter) };
  }
  return best && couldBeHeader(best.names) ? best : null;
}

function isMachineMade({ delimiter, record, names }: Head): boolean {
  return names.every((name) => IDENTIFIER.test(name)) && !record.text.includes(`${delimiter} `);
}

/** A real table may hold a prompt or a log in its cells. Under a sentence with a comma, such a line is the log itself. */
function mayQuoteLog(head: Head): boolean {
  return isMachineMade(head) || head.record.width > 3;
}

/** In a log, `TTFT 120 ms` stands over `TTFT 118 ms`. No column's name is so like its cell. */
function isLikeRow(names: string[], cells: string[]): boolean {
  const shape = (cell = ""): string => cell.replace(/\d[\d.]*/g, "0").replace(/\s+/g, "");
  return names.some((name, column) => /\d\s*(?:m?s\b|tok|t\/s)/.test(name) && shape(name) === shape(cells[column]));
}

/** Sentences have commas too, so a header counts only with a row of its width under it. */
function hasRows(lines: Line[], head: Head): boolean {
  const { delimiter, record } = head;
  const machineMade = isMachineMade(head);
  let logLinesAllowed = machineMade && record.width > 3 ? LOOK_AHEAD : 0;
  for (let index = record.next; index < Math.min(lines.length, record.next + LOOK_AHEAD); index += 1) {
    if (isEmptyRow(textAt(lines, index))) continue;
    if (!mayQuoteLog(head) && isEngineLog(textAt(lines, index))) return false;
    const row = recordAt(lines, index, delimiter, LOOK_AHEAD);
    const cells = roughCells(row, delimiter);
    if (isLikeRow(head.names, cells)) return false;
    const hasFigures = cells.some((cell) => looksNumeric(cell.split(" ", 1)[0] ?? ""));
    const tight = record.width > 2 && !`${record.text}${row.text}`.includes(`${delimiter} `);
    if (row.width === record.width && (machineMade || tight || hasFigures)) return true;
    // A row of another width is a fault to report, where the header is beyond doubt.
    if (machineMade && record.width > 2 && row.width > 1 && cells.some(looksNumeric)) return true;
    if (hasFigures && row.width * 2 > record.width) continue;
    if (logLinesAllowed === 0 || couldBeHeader(cells)) return false;
    logLinesAllowed -= 1;
  }
  return false;
}

function startsOtherBlock(lines: Line[], index: number): boolean {
  const text = textAt(lines, index);
  if (/^\s*(?:\{\s*(?:"|$)|\[\s*(?:\{|$))/.test(text) || startsPipeTable(lines, index)) return true;
  if ((isSectionBreak(text) && !isComment(text)) || startsBoxTable(lines, index)) return true;
  const head = headAt(lines, index);
  return head !== null && !head.names.some(looksNumeric) && hasRows(lines, head);
}

/** Whether a line of the table's width, after a gap, is the header of another table: words where it had numbers. */
function isNewHeader(head: Head, record: DelimitedRecord, previous: DelimitedRecord): boolean {
  const cells = roughCells(record, head.delimiter);
  if (record.text === head.record.text || cells.some(looksNumeric) || !couldBeHeader(cells)) return false;
  const above = roughCells(previous, head.delimiter);
  return above.some(looksNumeric) && cells.filter((cell, column) => cell !== "" && cell === above[column]).length === 0;
}

/** Whether a line of another width is a row gone wrong, and not a log line or a footnote. */
function resemblesRow(head: Head, record: DelimitedRecord, previous: DelimitedRecord | undefined): boolean {
  const cells = roughCells(record, head.delimiter);
  if (isComment(record.text) || isTotalRow(cells)) return false;
  const above = roughCells(previous ?? record, head.delimiter);
  const shape = (cell = ""): string => cell.replace(/\d/g, "0");
  if (previous && cells[0] && shape(above[0]).startsWith(shape(cells[0]))) return true;
  const prose = record.text.includes(`${head.delimiter} `) && !head.record.text.includes(`${head.delimiter} `);
  if (prose && record.width * 2 <= head.record.width) return false;
  const likeAbove = (cell: string, column: number): boolean =>
    looksNumeric(cell)
      ? looksNumeric(above[column] ?? "")
      : previous !== undefined && cell !== "" && cell === above[column];
  return record.width > 1 && cells.some(likeAbove);
}

/** What is left of a row where the file ends without a line break: unlike a footnote, it has no words apart. */
function isStub({ delimiter }: Head, record: DelimitedRecord, lines: Line[]): boolean {
  if (record.next < lines.length || isTotalRow(roughCells(record, delimiter))) return false;
  return record.width > 1 ? !record.text.includes(`${delimiter} `) : /^[\w./:@-]+$/.test(record.text);
}

function bodyUnder(scan: Scan, head: Head): Body {
  const { lines } = scan;
  const mayQuote = mayQuoteLog(head);
  const body: Body = { records: [], logLines: [], next: head.record.next, bad: new BadRows() };
  for (let index = body.next; index < lines.length; index += 1) {
    if (isEmptyRow(textAt(lines, index)) || (!mayQuote && isEngineLog(textAt(lines, index)))) continue;
    const previous = body.records.at(-1);
    const firstLine = recordAt(lines, index, head.delimiter, 1);
    const isLogged = previous && index > body.next && LOG_TAG.test(firstLine.text) && !LOG_TAG.test(previous.text);
    const fits = firstLine.width === head.record.width;
    if (isLogged) continue;
    if (fits && previous && index > body.next && isNewHeader(head, firstLine, previous)) break;
    // The lines above a header that comes again may say what its rows are of.
    const isRepeat =
      previous && firstLine.text === head.record.text && /\p{L}/u.test(textAt(lines, nextFilled(lines, body.next)));
    if (fits ? isRepeat && nextFilled(lines, body.next) < index : startsOtherBlock(lines, index)) break;
    const spansLines = firstLine.open && (index === body.next || firstLine.width > 1);
    const cutShort = index === body.next && isStub(head, firstLine, lines);
    if (!fits && !spansLines && !cutShort && !resemblesRow(head, firstLine, previous)) continue;
    const record = firstLine.open ? recordAt(lines, index, head.delimiter) : firstLine;
    // A quotation mark that is never closed is a slip of its own row if whole rows follow.
    const isSlip = record.open && recordAt(lines, index + 1, head.delimiter, 1).width === head.record.width;
    if (isSlip) {
      body.bad.add(new RowError("A quoted cell is never closed", lineIn(scan, record.line)));
      body.next = index + 1;
      continue;
    }
    if (record.open) {
      throw new ReadError("The file is cut off: a quoted cell is never closed", lineIn(scan, record.line));
    }
    if (record.width > MAX_COLUMNS) throw tooManyCells(scan, record.line, record.width, head.record.width);
    for (let skipped = body.next; skipped < index; skipped += 1) body.logLines.push(lines[skipped] as Line);
    checkRowsSoFar(scan, record.line, body.records.push(record));
    body.next = record.next;
    index = record.next - 1;
  }
  return body;
}

function tableUnder(scan: Scan, head: Head, isSure: boolean): Found | null {
  checkWidth(scan, head.record.line, head.record.width);
  const body = bodyUnder(scan, head);
  if (body.records.length === 0) return null;
  const header = exactCells(scan, head.record, head.delimiter).map((name) => name.trim());
  const rows = rowsOf(scan, head.delimiter, header, body);
  body.bad.refuseIfMostOf(isSure || rows.length >= MIN_ROWS_OF_SURE_TABLE ? rows.length + body.bad.count : 0);
  scan.warnings.push(...body.bad.warnings());
  if (body.next >= scan.lines.length && /[\d.,]$/.test(body.records.at(-1)?.text ?? "")) warnOfCutFigure(scan, rows);
  const block = tableOf(scan, header, rows, CONVENTIONS[head.delimiter] ?? "dot");
  return { block, next: body.next, logLines: body.logLines };
}

/**
 * Code and prose can pass for a table until a row does not fit. So a fault refuses the file only where the table
 * opens it, or is written as a program writes one: with plain names, and no space after its separators.
 */
function isBeyondDoubt(head: Head, index: number): boolean {
  const isTight = !head.record.text.includes(`${head.delimiter} `) && !/^\s/.test(head.record.text);
  return (
    (isTight && !/[\\=>*]/.test(head.record.text)) ||
    (index < LOOK_AHEAD && head.names.every((name) => !/[=;{}]/.test(name)))
  );
}

/** A table with commas, semicolons, tabs or bare pipes whose header is this line. */
export function findDelimitedTable(scan: Scan, index: number): Found | null {
  const head = headAt(scan.lines, index);
  if (!head) return null;
  if (!hasRows(scan.lines, head)) {
    const alone = index === 0 && scan.member === null && nextFilled(scan.lines, head.record.next) === scan.lines.length;
    if (alone && isMachineMade(head))
      throw new NoResultError("empty table", "The table has a header but no rows", "line 1");
    return null;
  }
  const onlyText: Found = { block: null, next: index + 1, logLines: [] };
  const warned = scan.warnings.length;
  try {
    return tableUnder(scan, head, isBeyondDoubt(head, index)) ?? onlyText;
  } catch (error) {
    scan.falseStarts.delimited += 1;
    const refuses = isBeyondDoubt(head, index) || scan.falseStarts.delimited > MAX_FALSE_STARTS;
    if (refuses || !(error instanceof ReadError) || (error instanceof LimitError && head.record.width <= MAX_COLUMNS))
      throw error;
    scan.warnings.length = warned;
    warnAt(
      scan,
      head.record.line,
      "not-a-table",
      `These lines resemble a table, but were not read as one. ${error.message}.`,
    );
    return onlyText;
  }
}
