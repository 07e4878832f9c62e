import { visit } from "jsonc-parser";
import { LimitError } from "@/ingest/read-error";
import { LIMITS } from "@/lib/api/limits";
import { formatCount } from "@/lib/text/format";
import type { Json } from "@/lib/util/json";
import type { Line } from "../block";
import { nextFilled, numberAt, textAt } from "../text/lines";

export interface Position {
  /** An index into the lines, not a line number. */
  index: number;
  column: number;
}

/** `keyed`: an object's key was seen, so the text was meant as JSON and is not a log line in brackets. */
type Extent = { end: Position; keyed: boolean; containers: number; fault: "cut" | "invalid" | null };

export type Parsed = Extent & { value: Json };

const LITERAL = /true|false|null|NaN|Infinity/y;
const PUNCTUATION_AND_DIGITS = " \t\r\n,.+-0123456789eE";
const STRING_OR_NOT_FINITE = /"|NaN|Infinity|,(?=\s*[}\]])/g;
const NAN_STAND_IN = "\0NaN";

/** Each takes some 60 bytes of memory, and `{}` only two of a file. */
const MAX_CONTAINERS = 5_000_000;

export function checkContainers(count: number): void {
  if (count > MAX_CONTAINERS)
    throw new LimitError(`The JSON holds more than ${formatCount(MAX_CONTAINERS)} objects and arrays. Split it`);
}

/** The index just after the string that opens at `start`, or -1 if this text does not close it. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes += 1;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return -1;
}

/** Finds where the brackets that open at `start` close, without recursing and whatever text follows. */
function extentAt(lines: Line[], start: Position): Extent {
  let [depth, containers] = [0, 0];
  let keyed = false;
  for (let index = start.index; index < lines.length; index += 1) {
    const text = textAt(lines, index);
    for (let column = index === start.index ? start.column : 0; column < text.length; ) {
      const character = text.charAt(column);
      let next = column + 1;
      if (character === '"') next = endOfString(text, column);
      else if (character === ":") keyed ||= /"\s*$/.test(text.slice(Math.max(0, column - 8), column));
      else if (character === "{" || character === "[") {
        depth += 1;
        containers += 1;
        checkContainers(containers);
      } else if (character === "}" || character === "]") depth -= 1;
      else if (!PUNCTUATION_AND_DIGITS.includes(character)) {
        LITERAL.lastIndex = column;
        next = LITERAL.test(text) ? LITERAL.lastIndex : -1;
      }
      if (depth > LIMITS.nesting) throw new LimitError(`The JSON is nested more than ${LIMITS.nesting} levels deep`);
      if (depth === 0) return { end: { index, column: next }, keyed, containers, fault: null };
      if (next < 0) {
        const unfinished = character === '"' || (column > 0 && /^[a-zA-Z]{1,7}$/.test(text.slice(column)));
        const cut = unfinished && nextFilled(lines, index + 1) === lines.length;
        return { end: { index, column }, keyed, containers, fault: cut ? "cut" : "invalid" };
      }
      column = next;
    }
  }
  const index = lines.findLastIndex((line) => line.text.trim() !== "");
  return { end: { index, column: textAt(lines, index).length }, keyed, containers, fault: "cut" };
}

/** Rewrites Python's `NaN` and `Infinity`, and drops trailing commas, leaving strings alone. */
function asStrictJson(text: string): string {
  const parts: string[] = [];
  let copied = 0;
  STRING_OR_NOT_FINITE.lastIndex = 0;
  for (let match = STRING_OR_NOT_FINITE.exec(text); match; match = STRING_OR_NOT_FINITE.exec(text)) {
    if (match[0] === '"') {
      const end = endOfString(text, match.index);
      STRING_OR_NOT_FINITE.lastIndex = end < 0 ? text.length : end;
      continue;
    }
    const replacement = { NaN: JSON.stringify(NAN_STAND_IN), Infinity: "1e999" }[match[0]] ?? "";
    parts.push(text.slice(copied, match.index), replacement);
    copied = STRING_OR_NOT_FINITE.lastIndex;
  }
  return parts.join("") + text.slice(copied);
}

function parseOrUndefined(text: string, reviver?: (key: string, value: Json) => Json): Json | undefined {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}

function parseLeniently(text: string): Json | undefined {
  const hasNaN = text.includes("NaN");
  const strict = hasNaN || text.includes("Infinity") ? undefined : parseOrUndefined(text);
  const revive = (_key: string, value: Json): Json => (value === NAN_STAND_IN ? Number.NaN : value);
  return strict ?? parseOrUndefined(asStrictJson(text), hasNaN ? revive : undefined);
}

/** How many lines into some JSON its first fault of grammar is. */
function linesToFault(text: string): number {
  let first: number | undefined;
  visit(asStrictJson(text), {
    onError: (_code, _offset, _length, line) => {
      first ??= line;
    },
  });
  return first ?? 0;
}

function textBetween(lines: Line[], start: Position, end: Position): string {
  if (start.index === end.index) return textAt(lines, start.index).slice(start.column, end.column);
  const inner = lines.slice(start.index + 1, end.index).map((line) => line.text);
  const first = textAt(lines, start.index).slice(start.column);
  return [first].concat(inner, textAt(lines, end.index).slice(0, end.column)).join("\n");
}

/** The object or array that opens at `start`. With a fault, `end` is where the fault is. */
export function parseAt(lines: Line[], start: Position): Parsed {
  const extent = extentAt(lines, start);
  if (extent.fault) return { ...extent, value: null };
  const text = textBetween(lines, start, extent.end);
  const value = extent.keyed ? parseLeniently(text) : null;
  if (value !== undefined) return Object.assign(extent, { value });
  const index = Math.min(start.index + linesToFault(text), extent.end.index);
  return { ...extent, end: { index, column: 0 }, keyed: true, fault: "invalid", value: null };
}

/** The value of a text that is one JSON object or array and nothing else. */
export function parseWhole(text: string): Json | undefined {
  const trimmed = text.trim();
  if (!/^[[{]/.test(trimmed)) return undefined;
  const { end, fault } = extentAt([{ number: 1, text: trimmed }], { index: 0, column: 0 });
  return fault === null && end.column === trimmed.length ? parseLeniently(trimmed) : undefined;
}

export function lineOf(lines: Line[], position: Position): number {
  return numberAt(lines, position.index);
}
