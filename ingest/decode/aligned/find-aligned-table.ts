import { ReadError } from "@/ingest/read-error";
import type { TableRow } from "../block";
import { isBlank } from "../tables/numbers";
import { checkRowsSoFar } from "../tables/row-limit";
import { tableOf, textCell } from "../tables/table";
import { warnOfCutFigure } from "../text/cut-figure";
import { isSectionBreak, numberAt, textAt } from "../text/lines";
import { type Finder, type Found, lineIn, type Scan, warnAt } from "../text/scan";
import { cellsUnder, chunksIn, isFigure, valuesIn } from "./aligned-cells";
import { type AlignedHead, alignedHeadAt, couldBeAligned, isRule, LINE_LIMIT, MAX_LINE_LENGTH } from "./aligned-head";

const STANDS_FOR_FIGURE = /^(?:#[A-Z/0!?]+|oom|err(?:or)?|fail(?:ed)?|timeout|crash(?:ed)?|dnf)$/i;

/** Amid a log only a whole row counts. Directly under another, one figure or a word such as OOM is enough. */
function rowIn(text: string, { columns, figures }: AlignedHead, adjoins: boolean): string[] | null {
  const cells = couldBeAligned(text) ? cellsUnder(text, columns) : null;
  if (!cells) return null;
  const isResult = (cell: string): boolean => isFigure(cell) || STANDS_FOR_FIGURE.test(cell);
  const values = figures.map((column) => cells[column] ?? "");
  if (!values.some(isResult)) return null;
  const fitting = values.filter((cell) => isResult(cell) || (isBlank(cell) && (adjoins || cell !== ""))).length;
  return fitting === values.length || (adjoins && fitting * 2 >= values.length) ? cells : null;
}

function resemblesRow(text: string, { figures }: AlignedHead): boolean {
  if (!couldBeAligned(text) || chunksIn(text).length < 2) return false;
  return valuesIn(text).filter((value) => isFigure(value.text)).length * 2 >= figures.length;
}

/** The rows from `start` up to the first line of other text. */
function rowsFrom(scan: Scan, head: AlignedHead, start: number): Found {
  const { lines } = scan;
  const rows: TableRow[] = [];
  let next = start;
  for (let index = start; index < lines.length; index += 1) {
    const [text, line] = [textAt(lines, index), numberAt(lines, index)];
    if (text.trim() === "" || isRule(text)) continue;
    const adjoins = index === next;
    const cells = rowIn(text, head, adjoins);
    const isRagged = !cells && adjoins && resemblesRow(text, head) && !alignedHeadAt(lines, index);
    if (!cells && !isRagged) break;
    if (index === lines.length - 1 && !cells?.at(-1) && rows.every((row) => row.cells.at(-1) !== null)) {
      throw new ReadError("The file is cut off: the last row of its table is incomplete", lineIn(scan, line));
    }
    if (cells) rows.push({ line, cells: cells.map(textCell) });
    else warnAt(scan, line, "ragged-row", `Line ${line} does not fit its table's columns, so it was not read.`);
    checkRowsSoFar(scan, line, rows.length);
    next = index + 1;
  }
  if (next === lines.length) warnOfCutFigure(scan, rows);
  const header = head.columns.map(({ text }) => text);
  return { block: { ...tableOf(scan, header, rows, "dot"), alignedUnder: head.line }, next, logLines: [] };
}

/** pandas hides the columns that do not fit the terminal, or prints them further down. They may be the conditions. */
function isPartial({ columns }: AlignedHead, header: string): boolean {
  return header.trimEnd().endsWith(" \\") || columns.some(({ text }) => text === "...");
}

/**
 * Finds tables that are aligned with spaces. A header holds until the next one or a section's end, and each stretch of
 * rows between the lines of a log is a block of its own, because those lines may say what the rows are of.
 */
export function alignedTableFinder(): Finder {
  let open: AlignedHead | null = null;
  let isWrapped = false;
  return (scan, index) => {
    const text = textAt(scan.lines, index);
    const head = alignedHeadAt(scan.lines, index);
    if (head) {
      open = isWrapped || isPartial(head, text) ? null : head;
      const message = "This table was printed without some of its columns, so it was not read. Save it as CSV.";
      if (!open && !isWrapped) warnAt(scan, head.line, "not-a-table", message);
    } else if (isSectionBreak(text)) open = null;
    if (open && text.length > MAX_LINE_LENGTH && resemblesRow(text.slice(0, MAX_LINE_LENGTH), open)) {
      warnAt(scan, numberAt(scan.lines, index), "ragged-row", `${LINE_LIMIT}, so this row was not read.`);
    }
    if (/^ {2,}\S/.test(text) && couldBeAligned(text)) isWrapped = text.trimEnd().endsWith(" \\");
    const start = head?.next ?? index;
    if (open && rowIn(textAt(scan.lines, start), open, head !== null)) return rowsFrom(scan, open, start);
    return head && { block: null, next: head.next, logLines: [] };
  };
}
