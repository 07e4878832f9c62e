import type { Db } from "@/db/connection";
import { originalOf, ownFile, type StoredFile } from "@/db/read/files";
import { findSource, rowsOf } from "@/db/read/sources";
import { writeAlone } from "@/db/transactions";
import { updateFile } from "@/db/write/files";
import { memberBytes } from "@/ingest/decode/containers/unpack";
import { locate } from "@/ingest/locate";
import { ReadError } from "@/ingest/read-error";
import { publicMemberPath } from "@/ingest/source/public-path";
import { readSource } from "@/ingest/source/read-source";
import type { Writer } from "@/lib/access/writer";
import { Refusal } from "@/lib/api/refusal";
import type { Excerpt, FileChange, FileDetail } from "@/lib/api/uploads";
import type { Reading } from "@/lib/results/reading";
import { restated } from "@/lib/results/restated";
import { isWithin, PROJECT_FILE } from "@/lib/source/paths";
import { confirmMapping } from "./confirm-mapping";
import { previewOf, summarise } from "./file-summary";
import { publicCorrections, refusalOf } from "./incoming";
import { loadSource, rebuildSources } from "./rebuild-source";
import { refuseToCorrect } from "./unreadable";

interface FileJob {
  id: string;
  writer: Writer;
}

function detailOf({ id, name, hints, corrections }: StoredFile, reading: Reading): FileDetail {
  return { ...summarise(id, name, reading), hints, corrections, preview: previewOf(reading, hints) };
}

/** How a file reads among its neighbours, with what is said about it now, also while it is withdrawn or taken out. */
async function readInSource(db: Db, file: StoredFile): Promise<Reading> {
  const rows = rowsOf(db, findSource(db, file.source_id));
  rows.stored.set(file.id, { ...file, upload: { ...file.upload, withdrawn: false } });
  rows.removed = rows.removed.filter((place) => !isWithin(file.name, place));
  for (const entry of rows.entries.filter(({ file_id, path }) => file_id === file.id && path === file.name)) {
    entry.pruned = false;
    rows.withdrawn.delete(entry.upload_id);
  }
  for await (const {
    file: { id },
    reading,
    error,
    isDuplicate,
  } of readSource(loadSource(db, rows).source)) {
    if (id !== file.id || isDuplicate) continue;
    if (reading) return reading;
    if (error) throw refusalOf(file.name, error);
  }
  throw new Refusal(409, `${file.name} is left out by its folder's ${PROJECT_FILE}.`);
}

export async function changeFile(db: Db, job: FileJob & { change: FileChange }): Promise<FileDetail> {
  const { hints, corrections, mapping, dry_run } = job.change;
  const readChanged = async (): Promise<[StoredFile, Reading]> => {
    const stored = ownFile(db, job.id, job.writer);
    const file = {
      ...stored,
      hints: restated(stored.hints, hints),
      corrections: restated(stored.corrections, publicCorrections(corrections)),
      mapping: mapping ? { ...mapping, shape: stored.reading.shape ?? "" } : stored.mapping,
    };
    return [file, await readInSource(db, file)];
  };
  if (dry_run) return detailOf(...(await readChanged()));
  return writeAlone(db, async () => {
    const [file, reading] = await readChanged();
    updateFile(db, mapping ? { ...file, mapping: reading.mapping } : file);
    const others =
      mapping && reading.mapping ? confirmMapping(db, job.writer, reading.mapping, ({ id }) => id !== file.id) : [];
    await rebuildSources(db, [file.source_id, ...others], { onUnreadable: refuseToCorrect([file]) });
    return detailOf(file, reading);
  });
}

export function excerpt(db: Db, job: FileJob & { at: string }): Promise<Excerpt> {
  return locate(originalOf(db, ownFile(db, job.id, job.writer).id), job.at);
}

/** In base64, since a job answers in JSON. */
export async function archiveMember(db: Db, job: FileJob & { path: string }): Promise<string> {
  const archive = originalOf(db, ownFile(db, job.id, job.writer).id);
  const bytes = await memberBytes(archive, job.path, publicMemberPath).catch((error: unknown) => {
    throw error instanceof ReadError ? new Refusal(422, `${error.message}.`) : error;
  });
  if (!bytes) throw new Refusal(404, `The file has no member "${job.path}".`);
  return Buffer.from(bytes).toString("base64");
}
