import { desc, eq, sql } from "drizzle-orm";
import { Refusal } from "@/lib/api/refusal";
import type { UploadDetail, Uploads, UploadsQuery } from "@/lib/api/uploads";
import { sharedBy } from "@/lib/results/restated";
import { FILTER_KEYS } from "@/lib/views/routes";
import { read, remember } from "../cache";
import type { Db } from "../connection";
import { select } from "../memory/selection";
import { setupIndex } from "../memory/setups";
import { isAmong } from "../prepared";
import { files, readings, sources, uploads } from "../schema";

export type StoredUpload = typeof uploads.$inferSelect;

export function findUpload(db: Db, id: string): StoredUpload {
  const upload = db.orm.select().from(uploads).where(eq(uploads.id, id)).get();
  if (!upload) throw new Refusal(404, `There is no upload "${id}".`);
  return upload;
}

export function describeUpload(db: Db, { withdrawn, ...upload }: StoredUpload): UploadDetail {
  const { formats, runs, measurements, guesses, warnings, questions } = readings;
  const own = db.orm
    .select({
      id: files.id,
      name: files.name,
      size: files.size,
      corrections: files.corrections,
      source_id: files.source_id,
      formats,
      runs,
      measurements,
      guesses,
      warnings,
      questions,
    })
    .from(files)
    .innerJoin(readings, eq(readings.file_id, files.id))
    .where(eq(files.upload_id, upload.id))
    .orderBy(files.name)
    .all();
  const source = db.orm
    .select()
    .from(sources)
    .where(eq(sources.id, own.at(-1)?.source_id ?? ""))
    .get();
  return {
    ...upload,
    status: withdrawn ? "withdrawn" : "live",
    source: source?.id ?? null,
    folder: source?.folder ?? null,
    corrections: sharedBy(own.map(({ corrections }) => corrections)),
    // A field's path is as the file has it, unredacted, so only the file's own route gives it.
    files: own.map(({ corrections: _, source_id: __, ...file }) => ({
      ...file,
      questions: file.questions.map((question) => ({ ...question, path: null })),
    })),
  };
}

export function listUploads(db: Db, query: UploadsQuery): Uploads {
  const { offset, limit } = query;
  const bySetup = FILTER_KEYS.some((key) => key !== "upload" && query[key]?.length);
  const ofSetups = new Set(
    bySetup
      ? setupIndex(db)
          .all.filter(select(db, query).matches)
          .flatMap((setup) => setup.uploads)
      : [],
  );
  const all = db.orm
    .select()
    .from(uploads)
    .orderBy(desc(uploads.created_at), desc(sql`rowid`))
    .all()
    .filter(({ id }) => (!bySetup || ofSetups.has(id)) && (query.upload.length === 0 || query.upload.includes(id)));
  return {
    total: all.length,
    offset,
    limit,
    rows: all.slice(offset, offset + limit).map((upload) => describeUpload(db, upload)),
  };
}

export function uploadsById(db: Db, ids: Iterable<string>): StoredUpload[] {
  return db.orm.select().from(uploads).where(isAmong(uploads.id, ids)).all();
}

export function exampleUploads(db: Db): StoredUpload[] {
  return db.orm.select().from(uploads).where(eq(uploads.example, true)).all();
}

export function hasExamples(db: Db): boolean {
  return read(db, () => remember(db, "examples", () => exampleUploads(db).some(({ withdrawn }) => !withdrawn)));
}
