import { type Compressors, type FileMetaData, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { LimitError, ReadError } from "@/ingest/read-error";
import { LIMITS } from "@/lib/api/limits";
import type { Cell } from "../block";
import { Budget } from "../containers/budget";
import { inflate } from "../containers/inflate";
import { checkPages } from "./parquet-pages";
import { typedCell } from "./typed-cell";

function boundedCompressors(budget: Budget): Compressors {
  const bounded = Object.entries(compressors).map(([codec, decompress]) => [
    codec,
    (input: Uint8Array, length: number): Uint8Array => {
      budget.spendBytes(length);
      // The LZ4 decoder fails on an empty page, as a column of nothing but nulls has.
      return length === 0 ? new Uint8Array() : decompress(input, length);
    },
  ]);
  return { ...Object.fromEntries(bounded), GZIP: (input) => new Uint8Array(inflate("gzip", input, budget)) };
}

function checkSizes(file: ArrayBuffer, { schema, row_groups, num_rows }: FileMetaData, budget: Budget): void {
  const chunks = row_groups.flatMap((group) => group.columns.flatMap((column) => column.meta_data ?? []));
  const values = chunks.reduce((sum, chunk) => sum + Number(chunk.num_values), 0);
  budget.spendCells(Math.max(values, Number(num_rows) * (schema.length - 1)));
  if (chunks.some((chunk) => chunk.path_in_schema.length > LIMITS.nesting)) {
    throw new LimitError(`The Parquet columns are nested more than ${LIMITS.nesting} levels deep`);
  }
  if (row_groups.reduce((sum, group) => sum + group.num_rows, 0n) !== num_rows)
    throw new Error("its row counts disagree");
  // The pages are unpacked twice, and must count only once.
  const codecs = boundedCompressors(new Budget());
  for (const chunk of chunks) checkPages(file, schema, chunk, codecs);
}

/** 93.9 stored in 32 bits comes back as 93.90000152587891. */
function shortestSingle(value: number): number {
  const short = [6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  return short.find((candidate) => Math.fround(candidate) === value) ?? value;
}

async function gridOf(file: ArrayBuffer, budget: Budget): Promise<Cell[][]> {
  const metadata = parquetMetadata(file);
  checkSizes(file, metadata, budget);
  const columns = parquetSchema(metadata).children.map(({ element }) => element);
  const cellOf = (value: unknown, at: number): Cell =>
    typedCell(typeof value === "number" && columns[at]?.type === "FLOAT" ? shortestSingle(value) : value);
  let rows: unknown[][] = [];
  const onComplete = (read: unknown[][]): void => {
    rows = read;
  };
  await parquetRead({ file, metadata, compressors: boundedCompressors(budget), onComplete });
  const header: Cell[] = columns.map(({ name }) => name);
  return [header].concat(rows.map((row) => row.map(cellOf)));
}

/** A Parquet file's column names and then its rows. */
export async function readParquet(bytes: Uint8Array, budget: Budget): Promise<Cell[][]> {
  if (bytes.length < 12 || Buffer.from(bytes.subarray(-4)).toString("latin1") !== "PAR1") {
    throw new ReadError("The Parquet file is cut off: its footer is missing", `byte ${bytes.length}`);
  }
  try {
    return await gridOf(new Uint8Array(bytes).buffer, budget);
  } catch (error) {
    if (error instanceof LimitError) throw error;
    throw new ReadError(
      `The Parquet file is damaged, or not saved with Snappy, zstd, gzip, Brotli or LZ4: ${(error as Error).message.slice(0, 100)}`,
    );
  }
}
