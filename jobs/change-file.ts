import type { Db } from "@/db/connection";
import { originalOf, ownFile, type StoredFile } from "@/db/read/files";
import { writeAlone } from "@/db/transactions";
import { updateFile } from "@/db/write/files";
import { beginRebuild } from "@/db/write/rebuild";
import { locate } from "@/ingest/locate";
import type { Excerpt, FileChange, FileDetail } from "@/lib/api/uploads";
import type { Reading } from "@/lib/reading";
import type { Writer } from "@/lib/writer";
import { confirmMapping } from "./confirm-mapping";
import { previewOf, summarise } from "./preview";
import { publicCorrections, readStored } from "./read-stored";

interface FileJob {
  id: string;
  writer: Writer;
}

function detailOf({ id, name, hints, corrections }: StoredFile, reading: Reading): FileDetail {
  return { ...summarise(id, name, reading), hints, corrections, preview: previewOf(reading, hints) };
}

export async function changeFile(db: Db, job: FileJob & { change: FileChange }): Promise<FileDetail> {
  const { hints, corrections, mapping, dry_run } = job.change;
  const readChanged = async (): Promise<[StoredFile, Reading]> => {
    const stored = ownFile(db, job.id, job.writer);
    const file = {
      ...stored,
      hints: { ...stored.hints, ...hints },
      corrections: { ...stored.corrections, ...publicCorrections(corrections) },
      mapping: mapping ? { ...mapping, shape: stored.reading.shape ?? "" } : stored.mapping,
    };
    return [file, await readStored(db, file)];
  };
  if (dry_run) return detailOf(...(await readChanged()));
  return writeAlone(db, async () => {
    const [file, reading] = await readChanged();
    const rebuild = beginRebuild(db);
    updateFile(db, mapping ? { ...file, mapping: reading.mapping } : file);
    rebuild.file(file.upload, file.id, file.upload.withdrawn ? null : reading);
    if (mapping && reading.mapping)
      await confirmMapping(db, rebuild, job.writer, reading.mapping, ({ id }) => id !== file.id);
    rebuild.finish();
    return detailOf(file, reading);
  });
}

export function excerpt(db: Db, job: FileJob & { at: string }): Promise<Excerpt> {
  return locate(originalOf(db, ownFile(db, job.id, job.writer).id), job.at);
}
