import type { Db } from "@/db/connection";
import { filesOfShape, type StoredFile } from "@/db/read/files";
import { rememberMapping, updateFile } from "@/db/write/files";
import type { Rebuild } from "@/db/write/rebuild";
import type { Mapping } from "@/lib/mapping";
import { mayChange } from "@/lib/may-change";
import type { Writer } from "@/lib/writer";
import { rebuildFiles } from "./read-stored";

/** Remembers a mapping, and reads with it those stored files of its shape that the writer may change. */
export async function confirmMapping(
  db: Db,
  rebuild: Rebuild,
  writer: Writer,
  mapping: Mapping,
  affects: (file: StoredFile) => boolean,
): Promise<void> {
  rememberMapping(db, writer.name, mapping);
  const files = filesOfShape(db, mapping.shape)
    .filter((file) => mayChange(writer, file.upload.uploader) && affects(file))
    .map((file) => ({ ...file, mapping }));
  for (const file of files) {
    updateFile(db, file);
    rememberMapping(db, file.upload.uploader, mapping);
  }
  await rebuildFiles(db, rebuild, files);
}
