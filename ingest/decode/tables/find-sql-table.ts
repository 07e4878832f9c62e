import { ReadError } from "@/ingest/read-error";
import { formatCount } from "@/lib/text/format";
import type { Cell, Line, TableRow } from "../block";
import { isSectionBreak, nextFilled, numberAt, textAt } from "../text/lines";
import { type Found, lineIn, type Scan, warnAt } from "../text/scan";
import { checkRowsSoFar } from "./row-limit";
import { tableOf, textCell } from "./table";

const INSERT = /^INSERT INTO \w{1,100} \(([\w, ]{1,10000})\) VALUES \(/;
const VALUE = /'([^']*(?:''[^']*)*)'|[^\s,']+/g;
const MAX_STATEMENT_LENGTH = 20_000;
const TOO_LONG = `is longer than ${formatCount(MAX_STATEMENT_LENGTH)} characters`;

function cellsIn(values: string): Cell[] {
  return [...values.matchAll(VALUE)].map(([bare, quoted]) =>
    bare === "NULL" ? null : textCell(quoted?.replaceAll("''", "'") ?? bare),
  );
}

/** One-line `INSERT` statements with the same columns, from this line on. They go on past log lines. */
export function findSqlTable(scan: Scan, index: number): Found | null {
  const { lines } = scan;
  const [opening, columns] = INSERT.exec(textAt(lines, index)) ?? [];
  if (!opening || !columns) return null;
  const header = columns.split(",").map((name) => name.trim());
  const rows: TableRow[] = [];
  const logLines: Line[] = [];
  let next = index;
  for (let at = index; at < lines.length; at += 1) {
    const text = textAt(lines, at).trimEnd();
    const isRow = text.startsWith(opening.trimEnd());
    if (!isRow && (INSERT.test(text) || isSectionBreak(text) || /^\s*[|{[]/.test(text))) break;
    if (!isRow) continue;
    const line = numberAt(lines, at);
    const isClosed = text.endsWith(");");
    if (!isClosed && nextFilled(lines, at + 1) === lines.length) {
      throw new ReadError("The file is cut off: its last statement is never closed", lineIn(scan, line));
    }
    const isTooLong = text.length > MAX_STATEMENT_LENGTH;
    const cells = isClosed && !isTooLong ? cellsIn(text.slice(opening.length, -2)) : [];
    const fault = isTooLong ? TOO_LONG : "lacks one value for each column";
    if (cells.length === header.length) rows.push({ line, cells });
    else warnAt(scan, line, "ragged-row", `This statement ${fault}, so it was not read.`);
    checkRowsSoFar(scan, line, rows.length);
    for (const skipped of lines.slice(next, at)) logLines.push(skipped);
    next = at + 1;
  }
  return { block: rows.length > 0 ? tableOf(scan, header, rows, "dot") : null, next, logLines };
}
