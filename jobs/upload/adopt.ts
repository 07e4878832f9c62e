import type { Db } from "@/db/connection";
import { locationWithin } from "@/db/ids";
import { isSidecar, type StoredFile } from "@/db/read/files";
import { type Entry, rowsOf, type SourceRows, type StoredSource, sourceById, sourcesAt } from "@/db/read/sources";
import { baseName, isWithin, PROJECT_FILE, placesOf } from "@/lib/source/paths";
import { groupBy, unique } from "@/lib/util/collections";
import type { ReceivedFile } from "./identify";

/** What a source takes over from another of its owner's, which turns out to be a part of it. */
export interface Adoption {
  from: SourceRows;
  /** The entries that move, with the paths that they get. */
  moves: Map<Entry, string>;
  /** What its owner had taken out, by the new paths. */
  removed: string[];
  /** What its owner had said of its paths, likewise. */
  patterns: string[];
}

/** Its owner has made it a thing of its own. */
function standsAlone({ row, entries }: SourceRows): boolean {
  return row.name !== null || entries.some(({ path, pruned }) => path === PROJECT_FILE && !pruned);
}

/** The files and subfolders of this folder that were ingested by themselves. They move whole, changed or not. */
function adoptionsByPlace(db: Db, { owner, location }: StoredSource, files: ReceivedFile[]): Adoption[] {
  if (!location) return [];
  const places = unique(files.flatMap(({ path }) => placesOf(path)));
  const placeAt = new Map(places.map((place) => [locationWithin(location, place), place]));
  const paths = new Set(files.map(({ path }) => path));
  return sourcesAt(db, owner, [...placeAt.keys()])
    .toReversed()
    .map((row) => rowsOf(db, row))
    .filter((from) => !standsAlone(from))
    .map((from): Adoption => {
      const place = placeAt.get(from.row.location ?? "") ?? "";
      const above = paths.has(place) ? place.slice(0, -baseName(place).length) : `${place}/`;
      return {
        from,
        moves: new Map(from.entries.map((entry) => [entry, above + entry.path])),
        removed: from.removed.map((path) => above + path),
        patterns: from.row.patterns.map((pattern) => above.replace(/[{}*]/g, "?") + pattern),
      };
    });
}

/** Where the same bytes lie now. A file's other versions go with it. */
function movesByContent({ entries }: SourceRows, arrived: Map<string, ReceivedFile[]>): Map<Entry, string> {
  const pathOf = (entry: Entry): string | undefined => {
    const duplicates = arrived.get(entry.file_id) ?? [];
    return (duplicates.find(({ path }) => `/${path}`.endsWith(`/${entry.path}`)) ?? duplicates[0])?.path;
  };
  const moves = new Map<Entry, string>();
  const taken = new Set<string>();
  for (const versions of groupBy(entries, ({ path }) => path).values()) {
    const path = versions.map(pathOf).findLast(Boolean);
    if (path === undefined || taken.has(path) || versions.some(({ pruned }) => pruned)) continue;
    taken.add(path);
    for (const entry of versions) moves.set(entry, path);
  }
  return moves;
}

function removedAfter({ removed }: SourceRows, moves: Map<Entry, string>): string[] {
  return [...moves].flatMap(([entry, path]) =>
    removed.flatMap((place) => {
      if (isWithin(entry.path, place)) return path;
      return isWithin(place, entry.path) ? path + place.slice(entry.path.length) : [];
    }),
  );
}

/** A folder that only holds a copy of another's file takes nothing from it. */
function isPartOf(source: StoredSource, from: SourceRows, moves: Map<Entry, string>): boolean {
  const { folder, location, name } = from.row;
  if (name !== null) return false;
  if (folder === null && source.folder !== null) return !standsAlone(from);
  const results = from.entries.filter(({ file_id, pruned }) => {
    const file = from.stored.get(file_id);
    return file && !isSidecar(file) && !pruned;
  });
  const allLie = (isAt: (now: string, before: string) => boolean): boolean =>
    results.every((entry) => isAt(moves.get(entry) ?? "", entry.path));
  if (allLie((now, before) => now.endsWith(`/${before}`))) return !standsAlone(from);
  // The same files again, and now under a name or a place by which their next versions will be known.
  const becomesKnown = location === null && (source.location ?? source.name) !== null;
  return becomesKnown && (folder === null || source.folder !== null) && allLie((now, before) => now === before);
}

/** The owner's other sources that store some of these files. */
function holdersOf(db: Db, source: StoredSource, stored: StoredFile[], skipped: Set<string>): SourceRows[] {
  return unique(stored.flatMap(({ source_id, upload }) => (upload.example ? [] : source_id)))
    .flatMap((id) => (id === source.id || skipped.has(id) ? [] : (sourceById(db, id) ?? [])))
    .filter(({ owner }) => owner === source.owner)
    .map((row) => rowsOf(db, row));
}

/** `moved` are the ids of files that another source stores, but that have left it. They moved here. */
export function adoptionsBy(
  db: Db,
  source: StoredSource,
  files: ReceivedFile[],
  stored: StoredFile[],
): { adoptions: Adoption[]; moved: string[] } {
  const byPlace = adoptionsByPlace(db, source, files);
  const holders = holdersOf(db, source, stored, new Set(byPlace.map(({ from }) => from.row.id)));
  const arrived = groupBy(files, ({ id }) => id);
  const byContent = holders
    .map((from) => ({ from, moves: movesByContent(from, arrived) }))
    .filter(({ from, moves }) => moves.size > 0 && isPartOf(source, from, moves))
    .map(({ from, moves }): Adoption => ({ from, moves, removed: removedAfter(from, moves), patterns: [] }));
  const moved = holders.flatMap(({ row, entries, stored: own }) =>
    [...groupBy(entries, ({ file_id }) => file_id)].flatMap(([id, listings]) =>
      arrived.has(id) && own.get(id)?.source_id === row.id && listings.every(({ pruned }) => pruned) ? id : [],
    ),
  );
  return { adoptions: [...byPlace, ...byContent], moved };
}
