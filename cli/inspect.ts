import { existsSync } from "node:fs";
import { databasePath } from "@/db/locations";
import { readIncoming } from "@/jobs/incoming";
import { LOCAL_WRITER } from "@/lib/access/writer";
import { measurementLabel, measurementText, pointLabel } from "@/lib/present/details";
import type { Mapping } from "@/lib/results/mapping";
import type { Reading, Run } from "@/lib/results/reading";
import { warningsOf } from "@/lib/results/reading-summary";
import { originsLabel } from "@/lib/source/report";
import { basisLabel, hardwareLabel, joinLabel } from "@/lib/text/labels";
import type { DatabaseOptions } from "./database";
import type { IngestOptions } from "./ingest";
import { fileOptionsFrom, gatherInput, pathKind } from "./inputs";
import { printable, questionLine, textTable, warningLine } from "./terminal";

/** `inspect` stores nothing, so it creates no database to look in. */
async function confirmedMappings(options: DatabaseOptions): Promise<Mapping[]> {
  const path = databasePath(options.db);
  if (!existsSync(path)) return [];
  const [{ withDatabase }, { rememberedMappings }] = await Promise.all([
    import("./database"),
    import("@/db/read/files"),
  ]);
  return withDatabase(path, (db) => rememberedMappings(db, LOCAL_WRITER.name));
}

function describeRun(run: Run): string {
  const settings = Object.entries(run.settings).map((pair) => pair.join("="));
  const heading = joinLabel(
    run.model ?? "no model named",
    run.quant,
    run.host,
    hardwareLabel(run),
    run.engine,
    run.engine_version,
    run.date?.slice(0, 10),
    settings.join(", "),
  );
  const rows = run.points.flatMap((point) =>
    point.measurements.map((found) => [
      `  ${measurementLabel(found)}`,
      measurementText(found),
      pointLabel(point),
      basisLabel(found.basis),
      found.source.at,
    ]),
  );
  const table = textTable({ columns: ["  Metric", "Figure", "Workload", "Timed by", "Source"], numeric: [1], rows });
  return [
    printable(heading),
    run.origins && printable(`  ${originsLabel(run.origins)}`),
    run.status === "failed" && printable(`  failed: ${run.reason ?? "no reason given"}`),
    rows.length > 0 && table,
  ]
    .filter(Boolean)
    .join("\n");
}

function describe({ formats, runs, warnings, questions, unread }: Reading): string {
  const notRead = unread.length > 0 ? [printable(`not read: ${unread.map(({ path }) => path).join(", ")}`)] : [];
  const remarks = [...warnings.map(warningLine), ...questions.map(questionLine), ...notRead].join("\n");
  return [`Read as ${formats.join(", ")}`, ...runs.map(describeRun), remarks].filter(Boolean).join("\n\n");
}

export async function inspect(path: string, options: IngestOptions & { json?: boolean }): Promise<void> {
  const mappings = await confirmedMappings(options);
  if (pathKind(path) === "folder") return (await import("./inspect-folder")).inspectFolder(path, mappings, options);
  const { reading } = await readIncoming(await gatherInput(path, fileOptionsFrom(options)), mappings, options);
  const checked = { ...reading, warnings: warningsOf(reading) };
  process.stdout.write(
    `${options.json ? JSON.stringify(checked, null, process.stdout.isTTY ? 2 : 0) : describe(checked)}\n`,
  );
}
