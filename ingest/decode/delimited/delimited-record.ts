import { CsvError, parse } from "csv-parse/sync";
import { ReadError } from "@/ingest/read-error";
import type { Line } from "../block";
import { MAX_COLUMNS } from "../tables/width";
import { numberAt, textAt } from "../text/lines";
import { lineIn, type Scan } from "../text/scan";

/**
 * Where a record ends and how many cells it has. A CSV parser cannot be asked that in the middle of a log,
 * so records are picked out first and parsed together afterwards.
 */
export interface DelimitedRecord {
  line: number;
  text: string;
  width: number;
  /** The index of the line after it. */
  next: number;
  /** A quoted cell is never closed. */
  open: boolean;
}

const RECORDS_PER_PARSE = 1000;

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count += 1;
  return count;
}

export function recordAt(lines: Line[], index: number, delimiter: string, maxLines = lines.length): DelimitedRecord {
  const [line, first] = [numberAt(lines, index), textAt(lines, index)];
  if (!first.includes('"'))
    return { line, text: first, width: countOf(delimiter, first) + 1, next: index + 1, open: false };
  let width = 1;
  let state: "start" | "plain" | "quoted" = "start";
  let next = index;
  do {
    const text = textAt(lines, next);
    for (let column = 0; column < text.length; column += 1) {
      const character = text[column];
      if (state === "quoted") {
        if (character === '"' && text[column + 1] === '"') column += 1;
        else if (character === '"') state = "plain";
      } else if (character === delimiter) {
        width += 1;
        state = "start";
      } else if (state === "start" && character !== " ") state = character === '"' ? "quoted" : "plain";
    }
    next += 1;
  } while (state === "quoted" && next < Math.min(lines.length, index + maxLines));
  const parts = next === index + 1 ? null : lines.slice(index, next).map((line) => line.text);
  const text = parts?.join("\n") ?? first;
  return { line, text, width, next, open: state === "quoted" };
}

/** A record's cells, near enough to judge what kind of line it is. */
export function roughCells(record: DelimitedRecord, delimiter: string): string[] {
  const unquoted = record.text.replace(/"([^"]*)"/g, (_, inner: string) => inner.replaceAll(delimiter, "."));
  return unquoted.split(delimiter, MAX_COLUMNS).map((cell) => cell.trim());
}

function parseQuoted(scan: Scan, records: DelimitedRecord[], delimiter: string): string[][] {
  const options = { delimiter, record_delimiter: "\n", relax_quotes: true, relax_column_count: true, ltrim: true };
  let sound = 0;
  try {
    const parsed = parse(records.map((record) => record.text).join("\n"), options);
    sound = records.findIndex((record, index) => parsed[index]?.length !== record.width);
    if (sound < 0) return parsed;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    sound = Number(error.records);
  }
  throw new ReadError("A quotation mark in this row is out of place", lineIn(scan, records[sound]?.line ?? 1));
}

export function hasQuotes(record: DelimitedRecord): boolean {
  return record.text.includes('"');
}

/** The exact cells of each record that has quotation marks, in turn. */
export function* quotedCells(
  scan: Scan,
  records: DelimitedRecord[],
  delimiter: string,
): Generator<string[], undefined> {
  const quoted = records.filter(hasQuotes);
  for (let from = 0; from < quoted.length; from += RECORDS_PER_PARSE)
    yield* parseQuoted(scan, quoted.slice(from, from + RECORDS_PER_PARSE), delimiter);
}

/** V8 keeps a whole text for as long as any slice of it lives, so the cells are cut from a copy of their line. */
export function plainCells(line: string, delimiter: string): string[] {
  return ` ${line}`.slice(1).split(delimiter);
}

export function exactCells(scan: Scan, record: DelimitedRecord, delimiter: string): string[] {
  return quotedCells(scan, [record], delimiter).next().value ?? plainCells(record.text, delimiter);
}
