import type { Db } from "@/db/connection";
import { filesOfUpload } from "@/db/read/files";
import { exampleUploads, findUpload } from "@/db/read/uploads";
import { scrubSnapshots } from "@/db/snapshots";
import { writeAlone } from "@/db/transactions";
import { deleteUploadRow, setWithdrawn, updateFile } from "@/db/write/files";
import { beginRebuild } from "@/db/write/rebuild";
import type { UploadChange } from "@/lib/api/uploads";
import { requireAdmin, requireOwner, type Writer } from "@/lib/writer";
import { publicCorrections, rebuildAll } from "./read-stored";

export function changeUpload(
  db: Db,
  { id, writer, change }: { id: string; writer: Writer; change: UploadChange },
): Promise<void> {
  return writeAlone(db, async () => {
    requireOwner(writer, [findUpload(db, id).uploader], "This upload");
    if (change.withdrawn !== undefined) setWithdrawn(db, id, change.withdrawn);
    const files = filesOfUpload(db, id).map((file) => ({
      ...file,
      corrections: { ...file.corrections, ...publicCorrections(change.corrections) },
    }));
    for (const file of files) updateFile(db, file);
    await rebuildAll(db, files);
  });
}

function deleteForGood(db: Db, ids: string[]): void {
  // Originals can hold secrets, so their pages are overwritten rather than only freed.
  db.sqlite.pragma("secure_delete = ON");
  const rebuild = beginRebuild(db);
  for (const id of ids) {
    for (const file of filesOfUpload(db, id)) rebuild.file(file.upload, file.id, null);
    scrubSnapshots(db, id);
    deleteUploadRow(db, id);
  }
  rebuild.finish();
}

export function deleteUpload(db: Db, { id, writer }: { id: string; writer: Writer }): Promise<void> {
  return writeAlone(db, async () => {
    requireOwner(writer, [findUpload(db, id).uploader], "This upload");
    deleteForGood(db, [id]);
  });
}

export function removeExamples(db: Db, { writer }: { writer: Writer }): Promise<void> {
  return writeAlone(db, async () => {
    requireAdmin(writer, "remove the examples");
    deleteForGood(
      db,
      exampleUploads(db).map(({ id }) => id),
    );
  });
}
