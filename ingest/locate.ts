import { baseName } from "@/lib/source/paths";
import type { Block, Cell } from "./decode/block";
import { type Part, partsIn, unpack } from "./decode/containers/unpack";
import { blocksIn } from "./decode/decode";
import { rowText } from "./decode/grids/grid-blocks";
import { type Span, spansOfPointer } from "./decode/json/json-span";
import { splitLines } from "./decode/text/lines";
import { redactKey, redactPlace } from "./identify/redact";

/** `line` is a line number of the original. `from` and `to` index that line of the excerpt, `to` exclusive. */
export interface Highlight extends Span {
  line: number;
}

export interface Excerpt {
  member: string | null;
  first_line: number;
  lines: string[];
  /** Lines were left out or cut short. */
  truncated: boolean;
  highlight: Highlight | null;
}

const MAX_LINES = 200;
const LONGEST_LINE = 2000;
const PLACE = /^(?:line (\d+)(?:, column (\d+))?(?:, value (\d+))? ?)?(\/.*)?$/s;

function linesOf(part: Part): string[] {
  if (part.kind !== "text") return part.grid.map(rowText);
  const lines: string[] = [];
  for (const { number, text } of splitLines(part.text)) {
    while (lines.length < number - 1) lines.push("");
    lines[number - 1] = lines.length < number ? text : `${lines[number - 1]} ${text}`;
  }
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** Older links name a member without its folders, and number those that then have one name. */
function shortNames(parts: Part[]): string[] {
  const seen = new Map<string, number>();
  return parts.map(({ member }) => {
    const name = baseName(member ?? "");
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return seen.get(name) === 1 ? name : `${name} (${seen.get(name)})`;
  });
}

function partAt(parts: Part[], at: string): { part: Part | undefined; place: string } {
  const members = parts.map(({ member }) => member ?? "");
  for (const namesOf of [() => members, () => members.map(redactPlace), () => shortNames(parts)]) {
    const names = namesOf();
    const index = names.findIndex((name) => name !== "" && at.startsWith(`${name}:`));
    if (index >= 0) return { part: parts[index], place: at.slice((names[index] ?? "").length + 1).trim() };
  }
  return { part: parts[0], place: parts.length > 1 ? "" : at };
}

/** A span of the text that starts at line `first`, kept to the line that it begins on. */
function highlightOf(text: string, span: Span | null, first: number): Highlight | null {
  if (!span) return null;
  let [line, start] = [first, 0];
  let end = text.indexOf("\n");
  for (; end >= 0 && end < span.from; end = text.indexOf("\n", start)) [line, start] = [line + 1, end + 1];
  return { line, from: span.from - start, to: Math.min(span.to, end < 0 ? text.length : end) - start };
}

/** Blanks the log text before and amid JSON, keeping every position. */
function withoutLogText(lines: string[], blocks: Block[]): string[] {
  const kept = [...lines];
  for (const { number, text } of blocks.flatMap((block) => (block.kind === "text" ? block.lines : []))) {
    kept[number - 1] = kept[number - 1]?.replace(text, " ".repeat(text.length)) ?? "";
  }
  return kept;
}

/** Finds a row's cells one after another, whatever separates or quotes them. */
function spanOfCell(text: string, cells: Cell[], column: number): Span | null {
  let span: Span | null = null;
  for (const cell of cells.slice(0, column)) {
    if (cell === null) continue;
    const plain = String(cell);
    const after: number = span?.to ?? 0;
    const spellings = [plain, plain.replaceAll('"', '""'), plain.replaceAll("|", "\\|"), rowText([cell])];
    const found = spellings.map((spelling) => ({ from: text.indexOf(spelling, after), length: spelling.length }));
    const [nearest] = found.filter(({ from }) => from >= 0).sort((a, b) => a.from - b.from);
    if (!nearest) return null;
    span = { from: nearest.from, to: nearest.from + nearest.length };
  }
  return cells[column - 1] === null ? null : span;
}

function find(part: Part, lines: string[], place: string): Highlight | null {
  const [, lineText, columnText, valueText = "1", pointer] = PLACE.exec(place) ?? [];
  const line = Number(lineText ?? 1);
  const lineItself = lines[line - 1];
  if (lineItself === undefined || (!lineText && !pointer)) return null;
  const wholeLine = lineText ? { line, from: 0, to: lineItself.length } : null;
  if (pointer) {
    const text = (lineText ? withoutLogText(lines, blocksIn(part, [])) : lines).slice(line - 1).join("\n");
    const [span, rival] = spansOfPointer(text, pointer, Number(valueText) - 1, redactKey);
    // Two addresses look alike once they are redacted, and the wrong figure must not be marked.
    return highlightOf(text, rival ? null : (span ?? null), line) ?? wholeLine;
  }
  if (!columnText) return wholeLine;
  const column = Number(columnText);
  const rows = blocksIn(part, []).flatMap((block) => (block.kind === "table" ? block.rows : []));
  const row = rows.find((candidate) => candidate.line === line);
  if (row) {
    const text = lines.slice(line - 1, line + MAX_LINES).join("\n");
    return highlightOf(text, spanOfCell(text, row.cells, column), line) ?? wholeLine;
  }
  // Outside a table, a column counts characters.
  const word = /^\S*[^\s,;)]/.exec(lineItself.slice(column - 1, column + 100))?.[0];
  return word ? { line, from: column - 1, to: column - 1 + word.length } : wholeLine;
}

function excerptOf(lines: string[], found: Highlight | null): Omit<Excerpt, "member"> {
  const first = Math.max(0, Math.min((found?.line ?? 1) - 1 - MAX_LINES / 2, lines.length - MAX_LINES));
  const shown = lines.slice(first, first + MAX_LINES);
  let highlight = found;
  const cut = shown.map((text, index) => {
    if (text.length <= LONGEST_LINE) return text;
    const here = found?.line === first + index + 1 ? found : null;
    const start = Math.max(0, (here?.from ?? 0) - LONGEST_LINE / 2);
    const [lead, end] = [start > 0 ? "…" : "", start + LONGEST_LINE];
    const shift = lead.length - start;
    if (here) highlight = { line: here.line, from: here.from + shift, to: Math.min(here.to, end) + shift };
    return `${lead}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  });
  const truncated = shown.length < lines.length || shown.some((text) => text.length > LONGEST_LINE);
  return { first_line: first + 1, lines: cut, truncated, highlight };
}

/** The text of an original around the place that a `Source.at` names. Worksheets and Parquet show as tab-separated rows. */
export async function locate(bytes: Uint8Array, at: string): Promise<Excerpt> {
  const { part, place } = partAt(partsIn(await unpack(bytes)), at);
  const lines = part ? linesOf(part) : [];
  return { member: part?.member ?? null, ...excerptOf(lines, part ? find(part, lines, place) : null) };
}
