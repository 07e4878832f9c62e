import { createWriteStream, existsSync, realpathSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { exportRows } from "@/db/export/export";
import { EXPORT_FORMATS, type ExportFormat, measurementsQuery } from "@/lib/api/measurements";
import { parseInput } from "@/lib/api/parse";
import { Refusal } from "@/lib/api/refusal";
import { type DatabaseOptions, existingDatabasePath, withDatabase } from "./database";

export async function exportCommand(
  options: DatabaseOptions & { format?: ExportFormat; output?: string },
): Promise<void> {
  const { output } = options;
  const format = options.format ?? EXPORT_FORMATS.find((extension) => output?.endsWith(`.${extension}`)) ?? "csv";
  if (format === "parquet" && !output && process.stdout.isTTY)
    throw new Refusal(400, "Parquet is binary. Name a file with --output.");
  const database = existingDatabasePath(options);
  if (output && existsSync(output) && realpathSync(output) === realpathSync(database))
    throw new Refusal(400, `--output ${output} is the database itself. Name another file.`);
  // Opening it brings an older one up to date.
  await withDatabase(database, () => {});
  const rows = exportRows(database, parseInput(measurementsQuery, options, "Option"), format);
  await pipeline(rows, output ? createWriteStream(output) : process.stdout).catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? new Refusal(500, `The export could not be written: ${error.message}.`) : error;
  });
}
