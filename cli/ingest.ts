import { databasePath } from "@/db/locations";
import type { IncomingFile } from "@/jobs/incoming";
import { upload } from "@/jobs/upload";
import type { FileResult, UploadResult } from "@/lib/api/uploads";
import { plural } from "@/lib/format";
import { LOCAL_WRITER } from "@/lib/writer";
import { type DatabaseOptions, withDatabase } from "./database";
import { gatherInputs, type InputOptions } from "./inputs";
import { postFiles } from "./remote";
import { printable, questionLine, warningLine } from "./terminal";

/** Where `serve` listens unless told otherwise. */
const DEFAULT_SERVER = "http://localhost:3000";
const MOST_WARNINGS = 5;

function progress(file: FileResult, index: number, total: number): void {
  const { name, status, formats, runs, measurements, detail, warnings } = file;
  const outcome =
    status === "duplicate"
      ? `already stored. ${detail ?? ""}`
      : `${formats.join(", ")}, ${plural(runs, "run")}, ${plural(measurements, "measurement")}`;
  console.error(
    printable(
      `[${index + 1}/${total}] ${status === "refused" ? `refused ${detail}` : `${name}: ${outcome}`}`,
    ).trimEnd(),
  );
  if (status !== "stored") return;
  for (const warning of warnings.slice(0, MOST_WARNINGS)) console.error(`  ${warningLine(warning)}`);
  if (warnings.length > MOST_WARNINGS)
    console.error(`  and ${plural(warnings.length - MOST_WARNINGS, "more warning")} on the upload's page`);
}

async function sendTo(server: string, files: IncomingFile[]): Promise<UploadResult> {
  console.error(`Sending ${plural(files.length, "file")} to ${server}`);
  const result = await postFiles<UploadResult>(server, "/uploads", files);
  for (const [index, file] of result.files.entries()) progress(file, index, files.length);
  return result;
}

export async function ingest(
  paths: string[],
  options: InputOptions & DatabaseOptions & { server?: string },
): Promise<void> {
  const files = await gatherInputs(paths, options);
  const result = options.server
    ? await sendTo(options.server, files)
    : await withDatabase(databasePath(options.db), (db) =>
        upload(db, { files, writer: LOCAL_WRITER }, (file, index) => progress(file, index, files.length)),
      );
  const count = (status: FileResult["status"]): number => result.files.filter((file) => file.status === status).length;
  const link = (upload: string | null): string => `${options.server ?? DEFAULT_SERVER}/uploads/${upload}`;
  const stored =
    count("stored") > 0
      ? `Stored ${plural(result.measurements, "measurement")} from ${plural(count("stored"), "file")}`
      : "Stored nothing new";
  const rest = [
    count("duplicate") > 0 && `${count("duplicate")} already stored`,
    count("refused") > 0 && `${count("refused")} refused`,
  ];
  console.log(`${[stored, ...rest].filter(Boolean).join("; ")}.${result.id ? ` ${link(result.id)}` : ""}`);
  for (const { name, questions, upload: holder } of result.files.filter((file) => file.questions.length > 0)) {
    console.log([printable(name), ...questions.map(questionLine), `Answer at ${link(holder)}`].join("\n  "));
  }
  if (count("refused") > 0) process.exitCode = 1;
}
