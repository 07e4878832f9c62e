import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { median } from "simple-statistics";
import { ingest } from "./commands";
import { writeFolder, writeInto } from "./synthetic";
import { Table } from "./table";

const FOLDER_FILES = 2000;
const ROUNDS = 3;

/** A folder of small files, the same again, and the same files as one zip. */
export function benchFolders(scratch: string): void {
  const folder = join(scratch, "results");
  const members = writeFolder(folder, FOLDER_FILES).map((path) => [
    `results/${path}`,
    readFileSync(join(folder, path)),
  ]);
  const zip = writeInto(scratch, "results.zip", zipSync(Object.fromEntries(members)));
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const seconds = (path: string, database: string): number =>
      ingest(path, join(scratch, `${database}-${round}.db`)).seconds;
    return { first: seconds(folder, "folder"), second: seconds(folder, "folder"), zip: seconds(zip, "zip") };
  });
  const medianOf = (key: "first" | "second" | "zip"): number => median(rounds.map((round) => round[key]));
  const table = new Table();
  const files = `${FOLDER_FILES.toLocaleString("en")} small files`;
  table.addRatio(`${files}, against the same in one zip`, medianOf("first"), medianOf("zip"), "s", ["at most", 2]);
  table.addRatio("Second ingest with nothing new, against the first", medianOf("second"), medianOf("first"), "s", [
    "at most",
    0.333,
  ]);
  table.print("A synthetic folder");
}
