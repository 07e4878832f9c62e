import { isDeepStrictEqual } from "node:util";
import type { Db } from "@/db/connection";
import { fileId, uploadId } from "@/db/ids";
import { fileById, rememberedMappings, type StoredFile } from "@/db/read/files";
import { writeAlone } from "@/db/transactions";
import { insertFile } from "@/db/write/files";
import { beginRebuild } from "@/db/write/rebuild";
import { setupResolver, type Upload } from "@/db/write/resolve-setup";
import type { FileResult, UploadResult } from "@/lib/api/uploads";
import { hintsSchema } from "@/lib/hints";
import { LIMITS } from "@/lib/limits";
import type { Mapping } from "@/lib/mapping";
import type { Reading } from "@/lib/reading";
import { countMeasurements } from "@/lib/reading-summary";
import { isRefusal } from "@/lib/refusal";
import type { Writer } from "@/lib/writer";
import { confirmMapping } from "./confirm-mapping";
import { bytesOf, type IncomingFile, publicFileName, readIncoming } from "./incoming";
import { previewOf, sketchOf, summarise, unstoredSetups } from "./preview";

export interface UploadJob {
  files: IncomingFile[];
  writer: Writer;
  dry_run?: boolean;
  example?: boolean;
}

type IdentifiedFile = IncomingFile & { id: string };
type Keep = (file: IdentifiedFile, bytes: Buffer, reading: Reading, remembered: Mapping[]) => Partial<FileResult>;
export type OnFile = (result: FileResult, index: number) => void;

const SHAPE = /^[0-9a-f]{16}$/;
const NOTHING = { formats: [], runs: 0, measurements: 0, warnings: [], questions: [], upload: null, detail: null };

function saysMore(given: IncomingFile, { hints, mapping }: StoredFile): boolean {
  const hasNewHint = hintsSchema.keyof().options.some((key) => given[key] && given[key] !== hints[key]);
  const roles = Object.entries(given.mapping?.fields ?? {});
  return hasNewHint || roles.some(([field, role]) => !isDeepStrictEqual(role, mapping?.fields[field]));
}

function duplicateNote(given: IncomingFile, stored: StoredFile): string | null {
  if (stored.upload.withdrawn) return "Its upload is withdrawn; restore that to bring the results back.";
  return saysMore(given, stored)
    ? "The names or mapping given now were not applied; change them on its upload's page."
    : null;
}

function duplicateOf(stored: StoredFile, given: IncomingFile): FileResult {
  const { id, upload, reading } = stored;
  const { formats, runs, measurements, warnings, questions } = reading;
  const [name, detail] = [given.name, duplicateNote(given, stored)];
  return { id, name, status: "duplicate", upload: upload.id, detail, formats, runs, measurements, warnings, questions };
}

/** One file at a time, so that only one is ever in memory. A refused file does not stop the others. */
async function readEach(
  db: Db,
  files: IdentifiedFile[],
  writer: Writer,
  keep: Keep,
  onFile?: OnFile,
): Promise<FileResult[]> {
  // Recalled, a mapping written by hand would lend its made-up shape to the file, and all such scripts would share one.
  const given = files.flatMap(({ mapping }) => (mapping && SHAPE.test(mapping.shape) ? [mapping] : []));
  const remembered = [...given, ...rememberedMappings(db, writer.name)];
  const results: FileResult[] = [];
  const readOne = async (file: IdentifiedFile): Promise<FileResult> => {
    const { id, name } = file;
    const stored = fileById(db, id);
    if (stored) return duplicateOf(stored, file);
    if (results.some((result) => result.id === id && result.status === "readable"))
      return { ...NOTHING, id, name, status: "duplicate" };
    const read = await readIncoming(file, remembered).catch((error: unknown) =>
      isRefusal(error) ? error : Promise.reject(error),
    );
    if (isRefusal(read))
      return { ...NOTHING, id, name, status: "refused", detail: read.message, too_large: read.status === 413 };
    return {
      ...NOTHING,
      ...summarise(id, name, read.reading),
      status: "stored",
      ...keep(file, read.bytes, read.reading, remembered),
    };
  };
  for (const [index, file] of files.entries()) {
    const result = await readOne(file);
    results.push(result);
    onFile?.(result, index);
  }
  return results;
}

function resultOf(files: FileResult[], dryRun: boolean): UploadResult {
  const fresh = files.filter(({ status }) => status === "stored" || status === "readable");
  const counted = fresh.length > 0 ? fresh : files.filter(({ status }) => status === "duplicate");
  const id = dryRun ? null : (counted[0]?.upload ?? null);
  return {
    id,
    url: id && `/uploads/${id}`,
    duplicate: fresh.length === 0 && counted.length > 0,
    runs: counted.reduce((sum, { runs }) => sum + runs, 0),
    measurements: counted.reduce((sum, { measurements }) => sum + measurements, 0),
    warnings: counted.flatMap(({ warnings }) => warnings),
    questions: counted.flatMap(({ questions }) => questions),
    files,
  };
}

function newUpload(db: Db, files: IdentifiedFile[], { writer, example = false }: UploadJob): Upload {
  const id = uploadId(files.map((file) => file.id).filter((file) => !fileById(db, file)));
  return { id, created_at: new Date().toISOString(), uploader: writer.name, example };
}

async function preview(db: Db, files: IdentifiedFile[], job: UploadJob): Promise<UploadResult> {
  const sketched: [string, Reading][] = [];
  let measurements = 0;
  const results = await readEach(db, files, job.writer, (file, _, reading) => {
    // A setup drawn from only some of its runs would show a wrong figure, so a file is sketched whole or not at all.
    measurements += countMeasurements(reading);
    if (measurements <= LIMITS.measurements_per_file) sketched.push([file.id, reading]);
    return { status: "readable", preview: previewOf(reading, file) };
  });
  return {
    ...resultOf(results, true),
    sketch: sketchOf(unstoredSetups(sketched, newUpload(db, files, job), setupResolver(db))),
  };
}

async function store(db: Db, files: IdentifiedFile[], job: UploadJob, onFile?: OnFile): Promise<UploadResult> {
  const upload = newUpload(db, files, job);
  const rebuild = beginRebuild(db);
  const confirmed = new Map<string, Mapping>();
  const keep: Keep = ({ id, name, path: _, mapping: given, ...hints }, bytes, reading, remembered) => {
    const isConfirmed = given !== undefined || remembered.some(({ shape }) => shape === reading.mapping?.shape);
    if (given && reading.mapping) confirmed.set(reading.mapping.shape, reading.mapping);
    insertFile(
      db,
      upload,
      { id, name: publicFileName(name), hints, mapping: isConfirmed ? reading.mapping : null },
      bytes,
    );
    rebuild.file(upload, id, reading);
    return { upload: upload.id };
  };
  const results = await readEach(db, files, job.writer, keep, onFile);
  for (const mapping of confirmed.values())
    await confirmMapping(db, rebuild, job.writer, mapping, (file) => file.mapping === null);
  if (results.some(({ status }) => status === "stored")) rebuild.finish();
  return resultOf(results, false);
}

/** Stores the readable files of an upload in one transaction. */
export async function upload(db: Db, job: UploadJob, onFile?: OnFile): Promise<UploadResult> {
  const files: IdentifiedFile[] = [];
  // A file that cannot be opened has no id. It is refused when its turn comes, and the others are stored.
  for (const file of job.files) files.push({ ...file, id: await bytesOf(file).then(fileId, () => "") });
  return job.dry_run ? preview(db, files, job) : writeAlone(db, () => store(db, files, job, onFile));
}
