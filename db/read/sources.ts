import { and, desc, eq, isNotNull, or, sql } from "drizzle-orm";
import { Refusal } from "@/lib/api/refusal";
import type { Sources, SourcesQuery } from "@/lib/api/sources";
import { unique } from "@/lib/util/collections";
import type { Db } from "../connection";
import { locationWithin } from "../ids";
import { RULES_VERSION } from "../migrate";
import { isAmong } from "../prepared";
import { entries, readRules, removedPaths, sources } from "../schema";
import { filesById, isSidecar, type StoredFile } from "./files";
import { uploadsById } from "./uploads";

export type StoredSource = typeof sources.$inferSelect;
export type Entry = typeof entries.$inferSelect;

export function sourceById(db: Db, id: string): StoredSource | undefined {
  return db.orm.select().from(sources).where(eq(sources.id, id)).get();
}

export function findSource(db: Db, id: string): StoredSource {
  const source = sourceById(db, id);
  if (!source) throw new Refusal(404, `There is no source "${id}".`);
  return source;
}

export function sourceNamed(db: Db, owner: string, name: string): StoredSource | undefined {
  return db.orm
    .select()
    .from(sources)
    .where(and(eq(sources.owner, owner), eq(sources.name, name)))
    .get();
}

/** The latest first. */
export function sourcesAt(db: Db, owner: string, locations: string[]): StoredSource[] {
  return db.orm
    .select()
    .from(sources)
    .where(and(eq(sources.owner, owner), isAmong(sources.location, locations)))
    .orderBy(desc(sql`rowid`))
    .all();
}

/**
 * The owner's sources that a path is a part of, given its location and those of the folders above it. Files that were
 * only sent together are no folder, so a path is a part of them only if it is one of them.
 */
export function enclosingSources(db: Db, owner: string, { location, name }: SourcesQuery): Sources["rows"] {
  const holds = (source: StoredSource): boolean =>
    source.folder !== null ||
    entriesOf(db, source.id).some(({ path }) => location.includes(locationWithin(source.location ?? "", path)));
  const named = name ? sourceNamed(db, owner, name) : undefined;
  return [...(named ? [named] : []), ...sourcesAt(db, owner, location).filter(holds)].map((source) => ({
    id: source.id,
    name: source.name,
    folder: source.folder,
    location: source.location,
  }));
}

/** The oldest first. */
export function allSourceIds(db: Db): string[] {
  return db.orm
    .select({ id: sources.id })
    .from(sources)
    .orderBy(sql`rowid`)
    .all()
    .map(({ id }) => id);
}

function entriesOf(db: Db, source: string): Entry[] {
  return db.orm.select().from(entries).where(eq(entries.source_id, source)).orderBy(entries.batch, entries.key).all();
}

function removedFrom(db: Db, source: string): string[] {
  return db.orm
    .select()
    .from(removedPaths)
    .where(eq(removedPaths.source_id, source))
    .all()
    .map(({ path }) => path);
}

/** All that the database holds of one source, but for its originals and results. */
export interface SourceRows {
  row: StoredSource;
  /** The oldest first. */
  entries: Entry[];
  /** By id, the files of its entries that are stored, by whichever source. */
  stored: Map<string, StoredFile>;
  removed: string[];
  /** The ids of its uploads that are withdrawn. */
  withdrawn: Set<string>;
}

export function rowsOf(db: Db, row: StoredSource): SourceRows {
  const own = entriesOf(db, row.id);
  const [files, uploads] = [own.map(({ file_id }) => file_id), unique(own.map(({ upload_id }) => upload_id))];
  return {
    row,
    entries: own,
    stored: filesById(db, files),
    removed: removedFrom(db, row.id),
    withdrawn: new Set(uploadsById(db, uploads).flatMap(({ id, withdrawn }) => (withdrawn ? id : []))),
  };
}

/** Those that are neither pruned nor withdrawn. A withdrawn sidecar goes on describing results, unless it has another version. */
export function liveEntries({ entries: all, stored, withdrawn }: SourceRows): Entry[] {
  const isWithdrawn = ({ upload_id, file_id }: Entry): boolean => {
    const file = stored.get(file_id);
    return file !== undefined && (withdrawn.has(upload_id) || (file.upload.withdrawn && !isSidecar(file)));
  };
  const standing = new Set(all.flatMap((entry) => (isWithdrawn(entry) ? [] : entry.path)));
  return all.filter((entry) => {
    const file = stored.get(entry.file_id);
    return !entry.pruned && (!isWithdrawn(entry) || (file && isSidecar(file) && !standing.has(entry.path)));
  });
}

/** The sources that an upload added to, or that list one of these files. */
export function sourcesListing(db: Db, upload: string, files: string[]): string[] {
  const listing = or(eq(entries.upload_id, upload), isAmong(entries.file_id, files));
  return db.orm
    .selectDistinct({ id: entries.source_id })
    .from(entries)
    .where(listing)
    .all()
    .map(({ id }) => id);
}

/** The owner's folders that list these files, each with the path that it has for one. */
export function foldersListing(
  db: Db,
  owner: string,
  files: string[],
): { id: string; folder: string | null; file: string; path: string }[] {
  return db.orm
    .select({ id: sources.id, folder: sources.folder, file: entries.file_id, path: entries.path })
    .from(entries)
    .innerJoin(sources, eq(sources.id, entries.source_id))
    .where(and(eq(sources.owner, owner), isNotNull(sources.folder), isAmong(entries.file_id, files)))
    .all();
}

export function needsUpgrade(db: Db): boolean {
  return (db.orm.select().from(readRules).get()?.version ?? 0) < RULES_VERSION;
}
