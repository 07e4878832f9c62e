import { stringify } from "csv-stringify/sync";
import type { ExportFormat } from "@/lib/api/measurements";
import { FLAT_COLUMNS, type FlatColumn, type FlatRow, flatRowSchema } from "@/lib/results/flat-row";

export const EXPORT_TYPES: Record<ExportFormat, string> = {
  csv: "text/csv; charset=utf-8",
  jsonl: "application/jsonl; charset=utf-8",
  parquet: "application/vnd.apache.parquet",
};

type Encoder = (batches: Iterable<FlatRow[]>) => AsyncGenerator<Uint8Array>;

/** A spreadsheet would run such text as a formula. The reader takes one apostrophe off again. */
const FORMULA = /^'*[=+\-@\t\r]/;

function cellOf(row: FlatRow, column: FlatColumn): string | number | null {
  const value = row[column] ?? null;
  if (typeof value !== "object" || value === null) return value;
  return Object.keys(value).length > 0 ? JSON.stringify(value) : null;
}

const csv: Encoder = async function* (batches) {
  yield Buffer.from(stringify([FLAT_COLUMNS]));
  const cast = { string: (text: string): string => (FORMULA.test(text) ? `'${text}` : text) };
  for (const rows of batches)
    yield Buffer.from(
      stringify(
        rows.map((row) => FLAT_COLUMNS.map((column) => cellOf(row, column))),
        { cast, quoted_match: /[;\t]/ },
      ),
    );
};

const jsonl: Encoder = async function* (batches) {
  const withoutEmpty = (row: FlatRow): object =>
    Object.fromEntries(
      FLAT_COLUMNS.flatMap((column) =>
        (row[column] ?? null) !== null || column === "metric" || column === "value" ? [[column, row[column]]] : [],
      ),
    );
  for (const rows of batches) yield Buffer.from(rows.map((row) => `${JSON.stringify(withoutEmpty(row))}\n`).join(""));
};

const parquet: Encoder = async function* (batches) {
  const { ByteWriter, ParquetWriter, schemaFromColumnData } = await import("hyparquet-writer");
  const columns = FLAT_COLUMNS.map((name) => ({
    name,
    type: flatRowSchema.shape[name].safeParse(1).success ? ("DOUBLE" as const) : ("STRING" as const),
  }));
  const writer = new ByteWriter();
  const file = new ParquetWriter({
    writer,
    schema: schemaFromColumnData({
      columnData: columns.map((column) => ({ ...column, data: [null], nullable: true })),
    }),
  });
  // The writer counts its place in the file apart from its place in the buffer, so the buffer can be emptied between row groups.
  const written = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  for (const rows of batches) {
    await file.write({
      columnData: columns.map((column) => ({ ...column, data: rows.map((row) => cellOf(row, column.name)) })),
      rowGroupSize: rows.length,
    });
    yield written();
  }
  await file.finish();
  yield written();
};

export const ENCODERS: Record<ExportFormat, Encoder> = { csv, jsonl, parquet };
