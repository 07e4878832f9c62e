import { ReadError } from "@/ingest/read-error";
import type { Json } from "@/lib/util/json";
import type { JsonBlock, Line } from "../block";
import { BadRows, RowError } from "../tables/bad-rows";
import { checkRowsSoFar } from "../tables/row-limit";
import { isSectionBreak, nextFilled, numberAt, textAt } from "../text/lines";
import { type Found, lineIn, type Scan, warnAt } from "../text/scan";
import { checkContainers, lineOf, type Parsed, type Position, parseAt } from "./json-value";

const OPENS_RECORDS = /^\[\s*(?:\{|$)/;
const OPENS_OBJECT = /^\{\s*(?:"|$)/;
const OPENS_LINE = /^\{ ?"/;
const AFTER_LOG_PREFIX = /(?:\[ ?)?\{ ?"|(?<=[:=] ?)[[{] ?$/;
const MAX_BROKEN_VALUES = 20_000;
const MAX_BROKEN_VALUES_NAMED = 20;

interface Value extends Parsed {
  unclosed: boolean;
}

function restAt(lines: Line[], { index, column }: Position): string {
  return textAt(lines, index).slice(column);
}

/** The next position that holds anything but white space and commas. */
function skipSeparators(lines: Line[], from: Position): Position {
  let { index, column } = from;
  for (; index < lines.length; index += 1, column = 0) {
    const offset = restAt(lines, { index, column }).search(/[^\s,]/);
    if (offset >= 0) return { index, column: column + offset };
  }
  return { index, column: 0 };
}

/** Reads an array of objects one by one: a tool that prints as it goes gets log lines between them, or dies midway. */
function salvageRecords(lines: Line[], start: Position, logLines: Line[]): Value | null {
  const records: Json[] = [];
  let end = { index: start.index, column: start.column + 1 };
  let noise: Line[] = [];
  let containers = 0;
  const result = (at: Position, unclosed: boolean): Value | null =>
    records.length === 0 ? null : { value: records, end: at, keyed: true, containers, fault: null, unclosed };
  for (let at = skipSeparators(lines, end); at.index < lines.length; at = skipSeparators(lines, at)) {
    const rest = restAt(lines, at);
    if (isSectionBreak(rest) || OPENS_RECORDS.test(rest) || rest.startsWith("|")) break;
    if (rest.startsWith('"')) return null;
    if (!rest.startsWith("]") && !OPENS_OBJECT.test(rest)) {
      noise.push({ number: lineOf(lines, at), text: rest });
      at = { index: at.index + 1, column: 0 };
      continue;
    }
    for (const line of noise) logLines.push(line);
    noise = [];
    if (rest.startsWith("]")) return result({ index: at.index, column: at.column + 1 }, false);
    const record = parseAt(lines, at);
    if (record.fault === "cut") return result({ index: lines.length, column: 0 }, true);
    if (record.fault) return { ...record, unclosed: false };
    records.push(record.value);
    containers += record.containers;
    checkContainers(containers);
    at = end = record.end;
  }
  return result(end, true);
}

function valueAt(lines: Line[], start: Position, logLines: Line[]): Value {
  const parsed = parseAt(lines, start);
  const salvageable = parsed.fault !== null && OPENS_RECORDS.test(restAt(lines, start));
  return (salvageable ? salvageRecords(lines, start, logLines) : null) ?? { ...parsed, unclosed: false };
}

function faultIn(scan: Scan, start: Position, value: Value): ReadError {
  const place = lineIn(scan, lineOf(scan.lines, value.end));
  const opened = `the JSON that starts on line ${lineOf(scan.lines, start)}`;
  if (value.fault === "cut") return new ReadError(`The file is cut off: ${opened} is never closed`, place);
  return new ReadError(`The file is damaged or cut off: ${opened} is not valid`, place);
}

/** Broken JSON amid other text may be a mere quotation, so the rest of the text still gets its chance. */
function skipBroken(scan: Scan, start: Position, value: Value): Found {
  const message = `The JSON that starts on line ${lineOf(scan.lines, start)} is not valid, and was not read.`;
  if (scan.warnings.length < MAX_BROKEN_VALUES_NAMED)
    warnAt(scan, lineOf(scan.lines, value.end), "broken-json", message);
  // What is indented below the fault belongs to the broken value, and must not pass for records of its own.
  let next = value.end.index + 1;
  while (/^(?:\s+\S|[}\]])/.test(textAt(scan.lines, next))) next += 1;
  return { block: null, next, logLines: [] };
}

/** Whether a line amid JSON Lines is one that its writer cut short or garbled. */
function isBrokenLine(lines: Line[], index: number, followsLine: boolean): boolean {
  const text = textAt(lines, index).trimEnd();
  const next = textAt(lines, nextFilled(lines, index + 1)).trimEnd();
  const precedesLine = OPENS_LINE.test(next) && !next.endsWith(",") && !text.endsWith("[");
  if (!OPENS_LINE.test(text))
    return followsLine && precedesLine && /^[^{]*": ?[^{]*\}$/.test(text.slice(-300)) && !text.includes("{");
  // A last line that was not written to its end is a cut.
  const isEnded = followsLine && next === "" && text.endsWith("}");
  if (!precedesLine && !isEnded) return false;
  const { fault } = parseAt([{ number: 1, text }], { index: 0, column: 0 });
  return fault === "invalid" || (fault === "cut" && precedesLine);
}

/** The record that opens a line and ends on it, as nearly all of JSON Lines do. It spares parsing the line twice. */
function wholeLineAt(lines: Line[], { index, column }: Position): Value | null {
  const line = lines[index];
  if (!line || column > 0 || !OPENS_LINE.test(line.text)) return null;
  const { value, end, keyed, containers, fault } = parseAt([line], { index: 0, column: 0 });
  return fault ? null : { value, end: { index, column: end.column }, keyed, containers, fault, unclosed: false };
}

/** The first position from `start` on that is not on a broken line. */
function pastBrokenLines(scan: Scan, start: Position, followsLine: boolean, bad: BadRows): Position {
  let at = start;
  while (at.column === 0 && isBrokenLine(scan.lines, at.index, followsLine)) {
    bad.add(new RowError("It is not valid JSON", lineIn(scan, lineOf(scan.lines, at))));
    at = skipSeparators(scan.lines, { index: at.index + 1, column: 0 });
  }
  return at;
}

function startIn(text: string): { column: number; prefixed: boolean } | null {
  const indent = text.search(/\S/);
  if (indent < 0) return null;
  const rest = text.slice(indent);
  if (OPENS_OBJECT.test(rest) || /^\[\s*(?:[[{]|$)/.test(rest)) return { column: indent, prefixed: false };
  const column = text.search(AFTER_LOG_PREFIX);
  return column < 0 ? null : { column, prefixed: true };
}

/** JSON values that start on this line, at its beginning or after a log prefix, and all that follow back to back. */
export function findJson(scan: Scan, index: number): Found | null {
  const { lines, member } = scan;
  const opening = startIn(textAt(lines, index));
  if (!opening) return null;
  const block: JsonBlock = { kind: "json", member, values: [], cutOff: null, before: [], after: [] };
  const logLines: Line[] = [];
  const bad = new BadRows();
  let start = pastBrokenLines(scan, { index, column: opening.column }, false, bad);
  let value = valueAt(lines, start, logLines);
  if (value.keyed && value.fault) scan.falseStarts.json += 1;
  if (scan.falseStarts.json > MAX_BROKEN_VALUES) throw faultIn(scan, start, value);
  const notJson = { block: null, next: Math.max(index + 1, value.end.index), logLines: [] };
  if (opening.prefixed) {
    // JSON in the middle of a line is part of a sentence or of a command.
    const quoted = value.end.index === index && (value.fault === "invalid" || restAt(lines, value.end).trim() !== "");
    if (quoted || !value.keyed) return notJson;
    logLines.unshift({ number: numberAt(lines, index), text: textAt(lines, index).slice(0, opening.column) });
  }
  const opensFile = !opening.prefixed && nextFilled(lines, 0) === index;
  if (!value.keyed && !(value.fault === "cut" && opensFile)) return notJson;
  if (value.fault === "invalid" && !opensFile) return skipBroken(scan, start, value);

  let [endsBroken, containers] = [false, 0];
  for (;;) {
    if (value.fault) throw faultIn(scan, start, value);
    const [line, last] = [lineOf(lines, start), block.values.at(-1)];
    block.values.push({ value: value.value, line, ...(last?.line === line && { ordinal: (last.ordinal ?? 1) + 1 }) });
    checkRowsSoFar(scan, line, block.values.length);
    containers += value.containers;
    checkContainers(containers);
    if (value.unclosed) block.cutOff = { line: lineOf(lines, value.end) };
    const [after, isLine] = [skipSeparators(lines, value.end), start.index === value.end.index];
    const next = value.unclosed ? null : wholeLineAt(lines, after);
    start = next ? after : pastBrokenLines(scan, after, isLine, bad);
    endsBroken = start !== after;
    const rest = restAt(lines, start);
    if (value.unclosed || !(OPENS_OBJECT.test(rest) || OPENS_RECORDS.test(rest))) break;
    value = next ?? valueAt(lines, start, logLines);
  }
  if (opensFile) bad.refuseIfMostOf(block.values.length + bad.count);
  scan.warnings.push(...bad.warnings());
  const tail = restAt(lines, value.end);
  if (/[^\s,]/.test(tail)) logLines.push({ number: lineOf(lines, value.end), text: tail });
  return { block, next: endsBroken ? start.index : value.end.index + 1, logLines };
}
