import type { Db } from "@/db/connection";
import { filesOfShape, type StoredFile } from "@/db/read/files";
import { rememberMapping, updateFile } from "@/db/write/files";
import { mayChange } from "@/lib/access/permissions";
import type { Writer } from "@/lib/access/writer";
import type { Mapping } from "@/lib/results/mapping";
import { unique } from "@/lib/util/collections";

/** Remembers a mapping, and gives it to those stored files of its shape that the writer may change. Returns their sources. */
export function confirmMapping(
  db: Db,
  writer: Writer,
  mapping: Mapping,
  affects: (file: StoredFile) => boolean,
): string[] {
  rememberMapping(db, writer.name, mapping);
  const files = filesOfShape(db, mapping.shape)
    .filter((file) => mayChange(writer, file.upload.uploader) && affects(file))
    .map((file) => ({ ...file, mapping }));
  for (const file of files) updateFile(db, file);
  for (const uploader of unique(files.map(({ upload }) => upload.uploader))) rememberMapping(db, uploader, mapping);
  return files.map(({ source_id }) => source_id);
}
