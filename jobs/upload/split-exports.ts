import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileId } from "@/db/ids";
import { liveEntries } from "@/db/read/sources";
import { partPath, sentPath } from "@/ingest/source/export-parts";
import { LIMITS } from "@/lib/api/limits";
import { isRefusal, Refusal } from "@/lib/api/refusal";
import { WORKLOAD_COLUMNS } from "@/lib/results/flat-row";
import type { IncomingFile } from "../incoming";
import { createTemporaryFolder } from "../temporary-folder";
import { type ExportedRow, type ExportRows, oversizedExport } from "./export-rows";
import type { Plan } from "./plan";

const PART_ROWS = 0.4 * LIMITS.measurements_per_file;
const PART_BYTES = LIMITS.file_bytes / 2;
/** How much larger a part may grow to end with its run, and then with its point. */
const RUN_SLACK = 1.25;
const POINT_SLACK = 1.5;

/** Says of each row in turn whether it starts a run or a point, as the reader of flat rows would. */
function boundaryFinder(): (row: ExportedRow) => "run" | "point" | null {
  let first: { run: unknown; workload: string; figure: string } | undefined;
  return (row) => {
    const cells = row.cells();
    const workload = WORKLOAD_COLUMNS.map((column) => cells[column]).join();
    const figure = [cells.metric, cells.basis, cells.target].join();
    const before = first;
    if (before?.run === cells.run && before?.workload === workload && before.figure !== figure) return null;
    first = { run: cells.run, workload, figure };
    if (!before) return null;
    return before.run === cells.run ? "point" : "run";
  };
}

async function* partsOf(exported: ExportRows): AsyncGenerator<Buffer> {
  const boundaryAt = boundaryFinder();
  let [texts, bytes]: [string[], number] = [[], 0];
  for await (const row of exported.rows) {
    const fullness = Math.max(texts.length / PART_ROWS, bytes / PART_BYTES);
    const boundary = boundaryAt(row);
    if (fullness >= (boundary === null ? POINT_SLACK : boundary === "point" ? RUN_SLACK : 1)) {
      yield Buffer.from(exported.header + texts.join(""));
      [texts, bytes] = [[], 0];
    }
    texts.push(row.text);
    bytes += Buffer.byteLength(row.text);
  }
  yield Buffer.from(exported.header + texts.join(""));
}

async function writeParts(file: IncomingFile, exported: ExportRows, folder: string): Promise<IncomingFile[]> {
  const parts: IncomingFile[] = [];
  let bytes = 0;
  try {
    for await (const part of partsOf(exported)) {
      bytes += part.length;
      if (bytes > LIMITS.export_bytes) {
        const cause = `The export unpacks to more than ${LIMITS.export_bytes / 2 ** 30} GiB`;
        throw new Refusal(413, `${file.name}: ${cause}. Export it in pieces, with --host or --model.`);
      }
      const id = fileId(part);
      writeFileSync(join(folder, id), part);
      parts.push({ ...file, name: partPath(file.name, parts.length + 1, id, exported.format), path: join(folder, id) });
    }
    return parts;
  } catch (error) {
    if (isRefusal(error)) throw error;
    const { message, syscall } = error as NodeJS.ErrnoException;
    throw syscall
      ? new Refusal(507, `${file.name} could not be cut into parts in the temporary folder: ${message}.`)
      : new Refusal(422, `${file.name}: The export is damaged or cut off (${message.slice(0, 100)}). Export it again.`);
  }
}

/** Gives `use` the files, with each export that is past a file's limits as parts that are within them. */
export async function withExportsSplit<Result>(
  files: IncomingFile[],
  use: (files: IncomingFile[]) => Promise<Result>,
): Promise<Result> {
  const split: IncomingFile[] = [];
  let folder: Awaited<ReturnType<typeof createTemporaryFolder>> | undefined;
  try {
    for (const file of files) {
      const exported = await oversizedExport(file.path);
      if (exported) {
        folder ??= await createTemporaryFolder();
        split.push(...(await writeParts(file, exported, folder.path)));
      } else split.push(file);
    }
    return await use(split);
  } finally {
    await folder?.remove();
  }
}

/** Parts have no versions, so the rows that two exports at one path share would count twice. */
export function refuseSecondExport({ listed, rows }: Plan): void {
  const [paths, sent] = [new Set(listed.map(({ path }) => path)), new Set(listed.map(({ path }) => sentPath(path)))];
  const earlier = liveEntries(rows).find(
    ({ path, file_id }) => !paths.has(path) && sent.has(sentPath(path)) && rows.stored.has(file_id),
  );
  if (!earlier) return;
  throw new Refusal(
    409,
    `An earlier ${sentPath(earlier.path)} is stored, and the rows of an export this large cannot be matched with it. ` +
      "Give --prune (prune=true in the API) to replace it, or rename the file to keep both.",
  );
}
