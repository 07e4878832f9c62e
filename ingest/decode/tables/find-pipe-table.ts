import { ReadError } from "@/ingest/read-error";
import type { Line, TableRow } from "../block";
import { isSectionBreak, nextFilled, numberAt, textAt } from "../text/lines";
import { type Found, lineIn, type Scan, warnAt } from "../text/scan";
import { checkRowsSoFar } from "./row-limit";
import { tableOf, textCell } from "./table";
import { checkWidth, MAX_PIECES } from "./width";

const EMPHASIS = /^(\*\*|`)([^*`]+)\1$/;

const RULE_CELL = /-:?\s*\|/;
const ROW_OF_FIGURES = /\|[ *]*(?:\d+\.\d+(?: \S+)?|\/)[ *]*\|/;
const QUOTE_MARKS = /^(?: ?>){1,10} /;
const PIPE = /(?<!\\)\|/;
/** Tools pad their cells, but do not escape a pipe within one, as in the pattern `blk.(1|2)`. */
const PADDED_PIPE = /(?<!\S)\||(?<!\\)\|(?!\S)/;

export function splitAtPipes(text: string, pipe: RegExp = PIPE): string[] {
  if (pipe === PIPE && !text.includes("\\")) return text.split("|", MAX_PIECES).map((cell) => cell.trim());
  return text.split(pipe, MAX_PIECES).map((cell) => cell.trim().replaceAll("\\|", "|"));
}

/** In a table with outer pipes, what stands before the first is a log prefix and what follows the last is noise. */
function cellsIn(text: string, bordered: boolean, pipe: RegExp = PIPE): string[] {
  const cells = splitAtPipes(text.replace(QUOTE_MARKS, ""), pipe).map((cell) =>
    /^[*`]/.test(cell) ? cell.replace(EMPHASIS, "$2") : cell,
  );
  return bordered ? cells.slice(1, -1) : cells;
}

interface Rule {
  width: number;
  bordered: boolean;
}

/** The shape that a line such as `|---|--:|` gives its table; null for any other line. */
export function ruleIn(text: string): Rule | null {
  if (!text.includes("|") || !RULE_CELL.test(text)) return null;
  const bordered = text.trimEnd().endsWith("|");
  const cells = cellsIn(text, bordered);
  return cells.length > 1 && cells.every((cell) => /^:?-+:?$/.test(cell)) ? { width: cells.length, bordered } : null;
}

/** Markdown lets any line leave out its last pipe. */
function closed(text: string): string {
  return text.startsWith("|") && !text.trimEnd().endsWith("|") ? `${text}|` : text;
}

function headerIn(text: string, { width, bordered }: Rule): string[] | undefined {
  return [text, closed(text)].map((line) => cellsIn(line, bordered)).find(({ length }) => length === width);
}

export function startsPipeTable(lines: Line[], index: number): boolean {
  if (!textAt(lines, index).includes("|")) return false;
  const rule = ruleIn(textAt(lines, nextFilled(lines, index + 1)));
  return rule !== null && headerIn(textAt(lines, index), rule) !== undefined;
}

function rowIn(text: string, bordered: boolean, width: number): string[] {
  const cells = cellsIn(text, bordered);
  while (cells.length > width && cells.at(-1) === "") cells.pop();
  const padded = cells.length > width ? cellsIn(text, bordered, PADDED_PIPE) : cells;
  return padded.length === width ? padded : cells;
}

/** A Markdown table whose header is this line. Its rows go on past log lines, up to the next table or section. */
export function findPipeTable(scan: Scan, index: number): Found | null {
  const { lines } = scan;
  if (!startsPipeTable(lines, index)) return null;
  const ruleIndex = nextFilled(lines, index + 1);
  const rule = ruleIn(textAt(lines, ruleIndex)) as Rule;
  const { bordered } = rule;
  const header = headerIn(textAt(lines, index), rule) ?? [];
  checkWidth(scan, numberAt(lines, index), header.length);
  const rows: TableRow[] = [];
  const logLines: Line[] = [];
  let next = ruleIndex + 1;
  for (let at = next; at < lines.length; at += 1) {
    const text = textAt(lines, at);
    const adjoins = at === next;
    // A rule may also part groups of rows. No header has decimals.
    const isNextTable = startsPipeTable(lines, at) && !(adjoins && ROW_OF_FIGURES.test(text));
    if (isSectionBreak(text) || isNextTable || (!bordered && !text.includes("|"))) break;
    if (!text.includes("|") || ruleIn(text)) continue;
    const line = numberAt(lines, at);
    const isLast = nextFilled(lines, at + 1) === lines.length;
    const written = rowIn(text, bordered, header.length);
    // But a tool's row that ends in words was broken by a log line, and a file's last row may have been cut.
    const isWhole =
      written.length === header.length - 1 &&
      !isLast &&
      (/\|[\s\d.]+$/.test(text) || !textAt(lines, index).trimEnd().endsWith("|"));
    const cells = isWhole ? rowIn(closed(text), bordered, header.length) : written;
    const [opens, closes] = [text.trimStart().startsWith("|"), text.trimEnd().endsWith("|")];
    if (cells.length === header.length && (!bordered || closes || (opens && adjoins))) {
      for (const skipped of lines.slice(next, at)) logLines.push(skipped);
      rows.push({ line, cells: cells.map(textCell) });
      checkRowsSoFar(scan, line, rows.length);
      next = at + 1;
    } else if (opens && adjoins) {
      const counts = `has ${cells.length} complete cells, but the header has ${header.length}`;
      if (!closes && isLast) {
        throw new ReadError(`The file is cut off: its last row ${counts}`, lineIn(scan, line));
      }
      warnAt(scan, line, "ragged-row", `This row ${counts}, so it was not read.`);
      next = at + 1;
    }
  }
  return { block: tableOf(scan, header, rows, "dot"), next, logLines };
}
