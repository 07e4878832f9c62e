import { createReadStream, readFileSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse";
import { jsonLine } from "@/db/export/encode";
import { exportFormatOf, isExportHeader, type TextFormat } from "@/ingest/source/export-parts";
import { LIMITS } from "@/lib/api/limits";
import type { FlatColumn, FlatRow } from "@/lib/results/flat-row";

export interface ExportedRow {
  /** With its line break. */
  text: string;
  cells(): Partial<Record<FlatColumn, unknown>>;
}

/** An export's rows, as the text that its parts are written in. */
export interface ExportRows {
  format: TextFormat;
  /** What each part starts with. It is known once a row has been read. */
  header: string;
  rows: AsyncIterable<ExportedRow> | Iterable<ExportedRow>;
}

/** No export with too many rows is smaller, even as Parquet. */
const MIN_BYTES = LIMITS.measurements_per_file / 2;
const SNIFFED_BYTES = 2 ** 16;
/** `export` writes far smaller row groups. Those of another writer may not fit in memory. */
const MAX_GROUP_ROWS = 10_000;
const GROUPS_PER_READ = 20;

function named(columns: string[], cells: unknown[]): FlatRow {
  const row: Record<string, unknown> = {};
  for (const [at, column] of columns.entries()) row[column] = cells[at];
  return row as FlatRow;
}

function csvRows(path: string): ExportRows {
  const exported: ExportRows = { format: "csv", header: "", rows: rows() };
  async function* rows(): AsyncGenerator<ExportedRow> {
    const records = createReadStream(path).compose(parse({ raw: true, max_record_size: LIMITS.file_bytes }));
    let columns: string[] | undefined;
    for await (const { raw, record } of records) {
      if (columns) yield { text: raw, cells: named.bind(null, columns, record) };
      else [exported.header, columns] = [raw, record];
    }
  }
  return exported;
}

async function* jsonRows(path: string): AsyncGenerator<ExportedRow> {
  for await (const line of createInterface(createReadStream(path)))
    if (line) yield { text: `${line}\n`, cells: () => JSON.parse(line) };
}

async function parquetRows(path: string): Promise<ExportRows | null> {
  const { parquetLayout, readRowGroups } = await import("@/ingest/decode/grids/parquet");
  const bytes = readFileSync(path);
  const layout = parquetLayout(bytes);
  if (!layout || !isExportHeader(layout.columns.join())) return null;
  const { columns, groups, unpackedBytes } = layout;
  const total = groups.reduce((sum, rows) => sum + rows, 0);
  const fits = total <= LIMITS.measurements_per_file && Math.max(unpackedBytes, bytes.length) <= LIMITS.file_bytes;
  if (fits || groups.some((rows) => rows > MAX_GROUP_ROWS)) return null;
  function* rows(): Generator<ExportedRow> {
    for (let from = 0; from < groups.length; from += GROUPS_PER_READ) {
      for (const cells of readRowGroups(bytes, [...groups.keys()].slice(from, from + GROUPS_PER_READ))) {
        const row = named(columns, cells);
        yield { text: jsonLine(row), cells: () => row };
      }
    }
  }
  return { format: "jsonl", header: "", rows: rows() };
}

function countLines(bytes: Buffer): number {
  let lines = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) lines += 1;
  return lines;
}

/** Null for any file but an export that is past a file's limits. */
export async function oversizedExport(path: string): Promise<ExportRows | null> {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  // The upload page cuts what is too large at one byte over, and a part of an export must not pass for the whole.
  if (size < MIN_BYTES || size === LIMITS.file_bytes + 1) return null;
  // A file that cannot be opened is refused when its turn comes.
  const start = await buffer(createReadStream(path, { end: SNIFFED_BYTES })).catch(() => Buffer.alloc(0));
  if (start.toString("latin1", 0, 4) === "PAR1") return size <= LIMITS.upload_bytes ? parquetRows(path) : null;
  const format = exportFormatOf(start);
  if (!format) return null;
  const rows = (): number => countLines(readFileSync(path)) - Number(format === "csv");
  if (size <= LIMITS.file_bytes && rows() <= LIMITS.measurements_per_file) return null;
  return format === "csv" ? csvRows(path) : { format, header: "", rows: jsonRows(path) };
}
