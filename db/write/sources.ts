import { and, eq, exists, not, notInArray, sql } from "drizzle-orm";
import type { Outcome } from "@/lib/source/outcome";
import type { Db } from "../connection";
import { insertRow, isAmong, prepared } from "../prepared";
import type { Entry, StoredSource } from "../read/sources";
import { entries, files, readRules, removedPaths, sources } from "../schema";

export function saveSource(db: Db, source: StoredSource): void {
  db.orm.insert(sources).values(source).onConflictDoUpdate({ target: sources.id, set: source }).run();
}

export function insertEntry(db: Db, entry: Omit<Entry, "key">): void {
  insertRow(db, entries, entry);
}

export function deleteEntries(db: Db, gone: Entry[]): void {
  const keys = gone.map(({ key }) => key);
  db.orm.delete(entries).where(isAmong(entries.key, keys)).run();
}

export function updateEntry(db: Db, { key, source_id, path, batch, pruned }: Entry): void {
  db.orm.update(entries).set({ source_id, path, batch, pruned }).where(eq(entries.key, key)).run();
}

export function setOutcomes(db: Db, key: number, outcomes: Outcome[]): void {
  prepared(db, "set outcomes", () =>
    db.orm
      .update(entries)
      .set({ outcomes: sql`${sql.placeholder("outcomes")}` })
      .where(eq(entries.key, sql.placeholder("key")))
      .prepare(),
  ).run({ key, outcomes: JSON.stringify(outcomes) });
}

/** Says which source stores a file's results, and at which path. It stays in the upload that brought it. */
export function placeFile(db: Db, id: string, source_id: string, name: string): void {
  db.orm.update(files).set({ source_id, name }).where(eq(files.id, id)).run();
}

/** Gives an entry and its file to another upload of their source. */
export function moveToUpload(db: Db, { key, file_id, upload_id: from }: Entry, upload_id: string): void {
  db.orm.update(entries).set({ upload_id }).where(eq(entries.key, key)).run();
  db.orm
    .update(files)
    .set({ upload_id })
    .where(and(eq(files.id, file_id), eq(files.upload_id, from)))
    .run();
}

/** Before an upload is deleted: a sidecar that another upload brought too goes to that one. */
export function reassignSidecars(db: Db, upload: string, sidecars: string[]): void {
  const listed = db.orm
    .select()
    .from(entries)
    .where(and(isAmong(entries.file_id, sidecars), not(eq(entries.upload_id, upload))))
    .all();
  for (const { file_id, upload_id, source_id } of listed)
    db.orm.update(files).set({ upload_id, source_id }).where(eq(files.id, file_id)).run();
}

export function deleteEntriesOfFiles(db: Db, ids: string[]): void {
  db.orm.delete(entries).where(isAmong(entries.file_id, ids)).run();
}

export function setRemoved(db: Db, source_id: string, remove: string[], restore: string[]): void {
  for (const path of remove) db.orm.insert(removedPaths).values({ source_id, path }).onConflictDoNothing().run();
  db.orm
    .delete(removedPaths)
    .where(and(eq(removedPaths.source_id, source_id), isAmong(removedPaths.path, restore)))
    .run();
}

/** Of these sources, deletes those that have no file left. */
export function deleteEmptySources(db: Db, ids: string[]): void {
  const hasFile = exists(db.orm.select().from(files).where(eq(files.source_id, sources.id)));
  const gone = db.orm
    .delete(sources)
    .where(and(isAmong(sources.id, ids), not(hasFile)))
    .returning({ id: sources.id })
    .all()
    .map(({ id }) => id);
  db.orm.delete(entries).where(isAmong(entries.source_id, gone)).run();
  db.orm.delete(removedPaths).where(isAmong(removedPaths.source_id, gone)).run();
}

/** What older readers passed over or refused was not kept, so the next ingest must not take it for known. */
export function setRulesVersion(db: Db, version: number): void {
  db.orm
    .update(entries)
    .set({ file_id: "" })
    .where(notInArray(entries.file_id, db.orm.select({ id: files.id }).from(files)))
    .run();
  db.orm.delete(readRules).run();
  db.orm.insert(readRules).values({ version }).run();
}
