import { type Column, Precision, Type, tableFromIPC } from "@uwdata/flechette";
import { type ColumnMetaData, type FileMetaData, parquetMetadata, parquetSchema } from "hyparquet";
import { readParquet as arrowTableOf, type RecordBatch } from "parquet-wasm/node";
import { LimitError, ReadError } from "@/ingest/read-error";
import { LIMITS } from "@/lib/api/limits";
import { sumBy } from "@/lib/util/collections";
import type { Cell } from "../block";
import type { Budget } from "../containers/budget";
import { typedCell } from "./typed-cell";

function chunksOf({ row_groups }: FileMetaData): ColumnMetaData[] {
  return row_groups.flatMap((group) => group.columns.flatMap((column) => column.meta_data ?? []));
}

function checkSizes(footer: FileMetaData, budget: Budget): void {
  const [{ schema, num_rows }, chunks] = [footer, chunksOf(footer)];
  budget.spendRows(Number(num_rows));
  const values = chunks.reduce((sum, chunk) => sum + Number(chunk.num_values), 0);
  budget.spendCells(Math.max(values, Number(num_rows) * (schema.length - 1)));
  for (const chunk of chunks) {
    if (chunk.codec !== "UNCOMPRESSED") budget.spendBytes(Number(chunk.total_uncompressed_size));
    if (chunk.path_in_schema.length > LIMITS.nesting) {
      throw new LimitError(`The Parquet columns are nested more than ${LIMITS.nesting} levels deep`);
    }
  }
}

/** 93.9 stored in 32 bits comes back as 93.90000152587891. */
function shortestSingle(value: number): number {
  const short = [6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  return short.find((candidate) => Math.fround(candidate) === value) ?? value;
}

function cellReader(column: Column<unknown>): (row: number) => Cell {
  const isSingle = column.type.typeId === Type.Float && column.type.precision === Precision.SINGLE;
  let last: Cell = null;
  return (row) => {
    const value = column.at(row);
    const cell = typedCell(isSingle && typeof value === "number" ? shortestSingle(value) : value);
    // Most texts repeat the one above, and need not be held twice.
    if (cell !== last) last = cell;
    return last;
  };
}

function rowsOf(batch: RecordBatch): Cell[][] {
  const table = tableFromIPC(batch.intoIPCStream(), { useBigInt: true, useDate: true, useMap: true });
  const readers = table.children.map(cellReader);
  return Array.from({ length: table.numRows }, (_, row) => readers.map((cellAt) => cellAt(row)));
}

/** The rows of these row groups, or of all. */
export function readRowGroups(bytes: Uint8Array, rowGroups?: number[]): Cell[][] {
  const table = arrowTableOf(bytes, { rowGroups });
  const batches = table.recordBatches();
  table.free();
  return batches.flatMap(rowsOf);
}

function columnsOf(footer: FileMetaData): string[] {
  return parquetSchema(footer).children.map(({ element }) => element.name);
}

/** What the footer says: the columns, the rows of each row group and their size. Null if it is damaged. */
export function parquetLayout(
  bytes: Uint8Array,
): { columns: string[]; groups: number[]; unpackedBytes: number } | null {
  try {
    const footer = parquetMetadata(new Uint8Array(bytes).buffer);
    const groups = footer.row_groups.map(({ num_rows }) => Number(num_rows));
    return {
      columns: columnsOf(footer),
      groups,
      unpackedBytes: sumBy(chunksOf(footer), (chunk) => Number(chunk.total_uncompressed_size)),
    };
  } catch {
    return null;
  }
}

/** hyparquet reads only the footer: one damaged byte in a page can keep it busy for ever. */
function gridOf(bytes: Uint8Array, budget: Budget): Cell[][] {
  const footer = parquetMetadata(new Uint8Array(bytes).buffer);
  checkSizes(footer, budget);
  const rows = readRowGroups(bytes);
  if (rows.length !== Number(footer.num_rows)) throw new Error("its row counts disagree");
  const header: Cell[] = columnsOf(footer);
  return [header].concat(rows);
}

/** A Parquet file's column names and then its rows. */
export function readParquet(bytes: Uint8Array, budget: Budget): Cell[][] {
  if (bytes.length < 12 || Buffer.from(bytes.subarray(-4)).toString("latin1") !== "PAR1") {
    throw new ReadError("The Parquet file is cut off: its footer is missing", `byte ${bytes.length}`);
  }
  try {
    return gridOf(bytes, budget);
  } catch (error) {
    if (error instanceof LimitError) throw error;
    throw new ReadError(
      `The Parquet file is damaged, or not saved with Snappy, zstd, gzip, Brotli or LZ4: ${(error as Error).message.slice(0, 100)}`,
    );
  }
}
