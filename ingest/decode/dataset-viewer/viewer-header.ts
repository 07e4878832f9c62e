import type { Line } from "../block";
import { parseNumber } from "../tables/numbers";
import { textAt } from "../text/lines";

/** A column as the Hugging Face dataset viewer heads it: `ram_mts int64 2k 3.6k`. */
export interface ViewerColumn {
  name: string;
  type: string;
  /** The lowest and highest number, or length of text. */
  range: [number, number] | null;
  /** How many different values it has, the empty text included. */
  distinct: number | null;
  nullable: boolean;
}

export interface ViewerHeader {
  columns: ViewerColumn[];
  separator: "|" | "\t";
  next: number;
}

const TYPES =
  "(?:large_)?string(?:classes|lengths|date)?|u?int\\d+|float\\d+|bool|timestamp\\[[^\\]]{1,30}\\](?:date)?|date\\d*|unknown|null|(?:list|sequence)(?:lengths)?|dict|json";
const HAS_TYPE = new RegExp(`(?:^|\\s)(?:${TYPES})(?=\\s|$)`);
const HEADING = new RegExp(`^(\\S+(?: \\S+){0,4}?) (${TYPES})(?: (.*))?$`);
const VIEWER_WORD = /\b(?:string(?:classes|lengths)|int64|float64)\b/;
const ONLY_STATISTICS = /^(?:[\d .,:kMB⌀+-]|values?|classes)*\|?\s*$/;
const MAX_LINES_A_HEADING = 7;
export const MAX_VIEWER_COLUMNS = 200;
/** Splitting and searching go a little past the limit, so that a wider table is known as one. */
const MAX_PIECES = MAX_VIEWER_COLUMNS + 3;
const SCALES: Record<string, number> = { k: 1e3, M: 1e6, B: 1e9 };

const ROUNDING = 0.006;

/** Whether a number could be the one that a bound was rounded and widened from. */
export function isAtBound(number: number, bound: number): boolean {
  return Math.abs(number - bound) <= 2 * ROUNDING * (Math.abs(bound) + 1);
}

/** The viewer rounds a bound to two decimals or three digits, so the true one may lie a little outside. */
function boundIn(word: string, direction: 1 | -1): number | null {
  const scale = SCALES[word.slice(-1)];
  const number = parseNumber(scale ? word.slice(0, -1) : word);
  if (number === null) return null;
  return number * (scale ?? 1) + direction * ROUNDING * (Math.abs(number) * (scale ?? 1) + 1);
}

function columnOf(heading: string): ViewerColumn | null {
  const [, name, type, statistics = ""] = (heading.length < 300 && HEADING.exec(heading)) || [];
  if (!name || !type) return null;
  const [low = "", high = ""] = statistics.split(" ");
  const [min, max] = [boundIn(low, -1), boundIn(high, 1)];
  return {
    name,
    type,
    range: min === null || max === null ? null : [min, max],
    distinct: type.endsWith("stringclasses") ? parseNumber(low) : null,
    nullable: statistics.includes("⌀"),
  };
}

function endOfHeader(lines: Line[], start: number): number {
  let last = start;
  const furthest = Math.min(lines.length, start + MAX_PIECES * MAX_LINES_A_HEADING);
  for (let index = start; index < furthest && index <= last + MAX_LINES_A_HEADING; index += 1) {
    const text = textAt(lines, index);
    // Null is a value too, and a row has many cells where a line of the header has few that name no type.
    const cells = text.split(/[|\t]/, MAX_PIECES).filter((cell) => cell.trim() !== "");
    const typed = cells.filter((cell) => HAS_TYPE.test(cell) && cell.trim() !== "null").length;
    if (cells.length - typed > 2 || text.includes("---")) break;
    if (typed > 0) last = index;
  }
  const endsHeading = (index: number): boolean =>
    index < lines.length && ONLY_STATISTICS.test(textAt(lines, index)) && textAt(lines, index + 1) !== "\t";
  let next = last + 1;
  while (next <= last + 3 && endsHeading(next)) next += 1;
  return next;
}

export function startsWithHeading(lines: Line[], index: number): boolean {
  const [first, second] = [textAt(lines, index).slice(0, 300), textAt(lines, index + 1).slice(0, 300)];
  const isHeading = (text: string): boolean => columnOf(headingsIn(text, /[|\t]/)[0] ?? "") !== null;
  if (HAS_TYPE.test(first)) return isHeading(first);
  // Unless the type opens the second line, the first is page text and no part of the column's name.
  return HAS_TYPE.test(second) && !isHeading(second) && isHeading(`${first} ${second}`);
}

/** The header that starts on this line. It spans lines wherever the page broke a heading. */
export function viewerHeaderAt(lines: Line[], index: number): ViewerHeader | null {
  const next = endOfHeader(lines, index);
  const text = lines.slice(index, next).reduce((joined, line) => `${joined} ${line.text}`, "");
  const separator = text.includes("|") ? "|" : "\t";
  const columns = headingsIn(text, separator).map(columnOf);
  const known = columns.filter((column) => column !== null);
  return known.length > 1 && known.length === columns.length && VIEWER_WORD.test(text)
    ? { columns: known, separator, next }
    : null;
}

function headingsIn(text: string, separator: string | RegExp): string[] {
  const headings = text.split(separator, MAX_PIECES).map((heading) => heading.replace(/\s+/g, " ").trim());
  return headings.filter((heading) => heading !== "");
}

/** Whether the column's declared type and range admit this cell. */
export function canHold({ type, range }: ViewerColumn, cell: string): boolean {
  if (cell === "null") return true;
  const within = (number: number): boolean => !range || (number >= range[0] && number <= range[1]);
  if (/^(?:u?int|float)/.test(type)) {
    const number = parseNumber(cell);
    return number !== null && within(number) && (type.startsWith("float") || Number.isInteger(number));
  }
  if (/^(?:timestamp|date)|date$/.test(type)) return /^\d{4}-\d\d-\d\d/.test(cell);
  if (type === "bool") return /^(?:true|false)$/.test(cell);
  if (type === "null") return false;
  // Long text is shown cut short.
  if (type.endsWith("stringlengths")) return within([...cell].length) || /(?:\.\.\.|…)$/.test(cell);
  return type.includes("string") || /^(?:["[{]|true$|false$)/.test(cell) || parseNumber(cell) !== null;
}

/** Whether the column can show an empty cell. A missing value shows as `null`, unless the copy lost those too. */
export function canBeEmpty({ type, range, nullable }: ViewerColumn, showsNulls: boolean): boolean {
  if (!showsNulls && (nullable || type === "unknown" || type === "null")) return true;
  return type.includes("string") && !(type.endsWith("lengths") && range && range[0] > 0);
}
