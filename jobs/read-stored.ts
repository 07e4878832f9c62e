import type { Db } from "@/db/connection";
import { originalOf, type StoredFile } from "@/db/read/files";
import { beginRebuild, type Rebuild } from "@/db/write/rebuild";
import { redact } from "@/ingest/identify/redact";
import { readFile } from "@/ingest/read-file";
import type { Corrections } from "@/lib/hints";
import type { Reading } from "@/lib/reading";
import { refusalOf } from "./incoming";

/** Reads an original with today's readers and all that its uploader has said about it. */
export async function readStored(db: Db, { id, name, hints, corrections, mapping }: StoredFile): Promise<Reading> {
  try {
    const reading = await readFile(originalOf(db, id), { hints, corrections, mapping });
    // A file stays under the shape that it was first matched to, so that later changes of that mapping reach it.
    if (reading.mapping && mapping?.shape) reading.mapping.shape = mapping.shape;
    return reading;
  } catch (error) {
    throw refusalOf(name, error);
  }
}

export async function rebuildFiles(
  db: Db,
  rebuild: Rebuild,
  files: StoredFile[],
  onFile?: (file: StoredFile) => void,
): Promise<void> {
  for (const file of files) {
    onFile?.(file);
    rebuild.file(file.upload, file.id, file.upload.withdrawn ? null : await readStored(db, file));
  }
}

/** Corrections show on the upload's page, which anyone may read. */
export function publicCorrections(corrections: Corrections = {}): Corrections {
  return Object.fromEntries(Object.entries(corrections).map(([key, value]) => [key, redact(value)]));
}

/** A whole rebuild of these files, summaries included. */
export async function rebuildAll(db: Db, files: StoredFile[], onFile?: (file: StoredFile) => void): Promise<void> {
  const rebuild = beginRebuild(db);
  await rebuildFiles(db, rebuild, files, onFile);
  rebuild.finish();
}
