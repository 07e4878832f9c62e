import { gzipSync } from "node:zlib";
import { eq } from "drizzle-orm";
import type { Db } from "../connection";
import { insertRow } from "../prepared";
import { files, originals, uploads } from "../schema";
import type { Upload } from "./resolve-setup";

type FileRow = typeof files.$inferSelect;

export function insertUpload(db: Db, upload: Upload): void {
  db.orm.insert(uploads).values(upload).onConflictDoNothing().run();
}

export function packOriginal(bytes: Uint8Array): Buffer {
  return gzipSync(bytes, { level: 3 });
}

/** `gzip` is the original as `packOriginal` gives it. */
export function insertFile(db: Db, file: FileRow, gzip: Buffer): void {
  insertRow(db, files, file);
  insertRow(db, originals, { file_id: file.id, gzip });
}

export function updateFile(
  db: Db,
  { id, hints, corrections, mapping, guesses_accepted, legacy_mapping }: FileRow,
): void {
  db.orm
    .update(files)
    .set({ hints, corrections, mapping, guesses_accepted, legacy_mapping })
    .where(eq(files.id, id))
    .run();
}

export function setWithdrawn(db: Db, upload: string, withdrawn: boolean): void {
  db.orm.update(uploads).set({ withdrawn }).where(eq(uploads.id, upload)).run();
}

/** Its files, originals, readings and entries go with it. */
export function deleteUploadRow(db: Db, upload: string): void {
  db.orm.delete(uploads).where(eq(uploads.id, upload)).run();
}
