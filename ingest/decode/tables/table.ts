import { ReadError } from "@/ingest/read-error";
import { type Cell, type Line, placeIn, type TableBlock, type TableRow } from "../block";
import { type Reporter, warnAt } from "../text/scan";
import { type DecimalMark, isBlank, looksNumeric, markShownBy } from "./numbers";

/** What a container says of its decimal mark: commas are usual with semicolons, and possible in a spreadsheet's tabs. */
export type Convention = "dot" | "either" | "comma";

const TOTAL = /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal)(?: rows?)?:?$/i;

interface Doubt {
  line: number;
  column: number;
  text: string;
}

interface Marks {
  counts: Record<DecimalMark | ".?" | ",?", number>;
  firstDoubt: Doubt | null;
  /** The cell above, which the next often repeats. */
  lastText: Cell | undefined;
  lastMark: keyof Marks["counts"] | null;
}

export function textCell(text: string): Cell {
  return text.trim() || null;
}

function isFilled(cell: Cell): boolean {
  return cell !== null && (typeof cell !== "string" || !isBlank(cell));
}

export function isTotalRow(cells: Cell[]): boolean {
  const [label, ...others] = cells.filter((cell) => typeof cell === "string" && !isBlank(cell) && !looksNumeric(cell));
  return others.length === 0 && typeof label === "string" && TOTAL.test(label);
}

function noteMarks(columns: Marks[], { line, cells }: TableRow): void {
  for (let column = 0; column < columns.length; column += 1) {
    const [text, marks] = [cells[column], columns[column] as Marks];
    if (text !== marks.lastText) {
      marks.lastText = text;
      marks.lastMark = typeof text === "string" ? markShownBy(text) : null;
    }
    const mark = marks.lastMark;
    if (!mark) continue;
    marks.counts[mark] += 1;
    if (mark.endsWith("?")) marks.firstDoubt ??= { line, column, text: String(text) };
  }
}

function decimalMarkOf(table: Reporter, columns: Marks[], convention: Convention): DecimalMark {
  const count = (mark: keyof Marks["counts"]): number => columns.reduce((sum, { counts }) => sum + counts[mark], 0);
  const forDot = count(".") + (convention === "comma" ? 0 : count(".?"));
  // A point that cannot be a thousands separator reads the same under either mark.
  const commaIsSafe = convention === "comma" && count(",") > 0 && count(".?") === 0;
  const decimal = commaIsSafe || count(",") > forDot ? "," : ".";
  const unproven = convention !== "dot" && count(",") === 0 && forDot === 0;
  const other = decimal === "." ? "," : ".";
  const doubt = columns.find(({ counts, firstDoubt }) => firstDoubt && (unproven || counts[other] > 0))?.firstDoubt;
  if (!doubt) return decimal;
  const readings = `${doubt.text.replace(/[.,]/, "")} or ${doubt.text.replace(",", ".")}`;
  throw new ReadError(
    `"${doubt.text}" is ambiguous: it could be ${readings}. Save the table with commas between its cells, decimal points and no thousands separators`,
    placeIn(table, `line ${doubt.line}, column ${doubt.column + 1}`),
  );
}

function repeatsHeader(cells: Cell[], header: string[]): boolean {
  return header.every((name, column) => (cells[column] ?? "") === name);
}

/** A table without what people and spreadsheets add to one: empty rows, repeated headers, closing totals and footnotes. */
export function tableOf(scan: Reporter, header: string[], all: TableRow[], convention: Convention): TableBlock {
  const holdsData = ({ cells }: TableRow): boolean => cells.some(isFilled) && !repeatsHeader(cells, header);
  const after: Line[] = [];
  let end = all.length;
  for (const first = all.findIndex(holdsData); end - 1 > first; end -= 1) {
    const last = all[end - 1] as TableRow;
    if (!holdsData(last)) continue;
    const [text, ...others] = last.cells.filter((cell) => cell !== null);
    const isFootnote = header.length > 2 && others.length === 0 && typeof text === "string" && text === last.cells[0];
    if (isFootnote) after.push({ number: last.line, text });
    else if (isTotalRow(last.cells)) warnAt(scan, last.line, "total-row", "This row is a total, and was left out.");
    else break;
  }
  const columns = header.map(
    (): Marks => ({ counts: { ".": 0, ",": 0, ".?": 0, ",?": 0 }, firstDoubt: null, lastText: null, lastMark: null }),
  );
  // One pass does both, since the rows of a large table are split anew in each.
  const rows = all.slice(0, end).filter((row) => {
    if (!holdsData(row)) return false;
    noteMarks(columns, row);
    return true;
  });
  const decimal = decimalMarkOf(scan, columns, convention);
  return { kind: "table", member: scan.member, header, rows, before: [], after: after.reverse(), decimal };
}
