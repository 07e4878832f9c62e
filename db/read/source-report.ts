import { eq, max, sql } from "drizzle-orm";
import { mayChange } from "@/lib/access/permissions";
import type { Writer } from "@/lib/access/writer";
import type { Guesses } from "@/lib/api/mappings";
import type { SourceReport, SourceSetup, TreeEntry } from "@/lib/api/sources";
import { guessesByShape, type ReadFields, unaskedGuesses } from "@/lib/source/guesses";
import { distinctQuestions, headlineOf, inNameOrder, MAX_REPORTED_SETUPS } from "@/lib/source/report";
import { compareNames, groupBy, narrowed, sumBy, unique } from "@/lib/util/collections";
import type { Db } from "../connection";
import { setupsByKey } from "../memory/setups";
import { files, runs } from "../schema";
import { homeCells } from "./cells";
import { liveEntries, rowsOf, type SourceRows, type StoredSource } from "./sources";

/** The latest version of each path. An archive's members are paths of their own. */
export function treeOf(rows: SourceRows, isStored: (id: string) => boolean): TreeEntry[] {
  const live = new Set(liveEntries(rows));
  const versions = groupBy(
    rows.entries.flatMap((entry) => entry.outcomes.map((outcome) => ({ entry, outcome }))),
    ({ outcome }) => outcome.path,
  );
  return [...versions.values()]
    .flatMap((all) => {
      const own = narrowed(all, ({ entry }) => live.has(entry));
      const latest = own.filter(({ entry }) => entry.batch === own.at(-1)?.entry.batch);
      // A row that a later version still has is stored with the version that brought it.
      const earlier = own.slice(0, -latest.length).reduce((sum, { outcome }) => sum + outcome.measurements, 0);
      return latest.map(
        ({ entry, outcome }): TreeEntry => ({
          ...outcome,
          ...(live.has(entry)
            ? { measurements: outcome.measurements + earlier }
            : { kind: "left_out", detail: entry.pruned ? "pruned" : "withdrawn", measurements: 0 }),
          file: isStored(entry.file_id) ? entry.file_id : null,
          in_archive: outcome.path.slice(entry.path.length + 1) || undefined,
          versions: latest.length > 1 ? 1 : unique(all.map((one) => one.entry.file_id).filter(isStored)).length,
        }),
      );
    })
    .sort((a, b) => compareNames(a.path, b.path));
}

function setupsOf(
  db: Db,
  { row: { id: source }, stored }: SourceRows,
  all: boolean,
): Pick<SourceReport, "setups" | "setups_total"> {
  const rows = db.orm
    .select({ key: runs.setup_key, origins: max(runs.origins), ok: sql<number>`max(${runs.status} = 'ok')` })
    .from(runs)
    .innerJoin(files, eq(files.id, runs.file_id))
    .where(eq(files.source_id, source))
    .groupBy(runs.setup_key)
    .all();
  const byKey = setupsByKey(
    db,
    rows.map(({ key }) => key),
  );
  const found = rows.flatMap((row) =>
    [byKey.get(row.key)].flatMap((indexed) => (indexed ? { ...row, indexed, setup: indexed.setup } : [])),
  );
  const uploads = unique(
    [...stored.values()].flatMap(({ source_id, upload_id }) => (source_id === source ? upload_id : [])),
  );
  const setups = inNameOrder(found, ({ setup }) => setup)
    .slice(0, all ? undefined : MAX_REPORTED_SETUPS)
    .map(
      ({ indexed, setup, origins, ok }): SourceSetup => ({
        ...setup,
        origins: origins ?? {},
        failed: !ok,
        figures: headlineOf(homeCells(db, indexed, uploads)),
      }),
    );
  return { setups, setups_total: found.length };
}

function filesWithQuestions(tree: TreeEntry[], { stored }: SourceRows): (ReadFields & { uploader: string })[] {
  const asking = groupBy(
    tree.filter(({ questions, kind }) => questions > 0 && kind === "result"),
    ({ file }) => stored.get(file ?? ""),
  );
  return [...asking].flatMap(([file, [first]]) =>
    file && first ? { ...file.reading, id: file.id, path: first.path, uploader: file.upload.uploader } : [],
  );
}

/** Of the files that the writer may open, since field patterns are as the files have them. */
export function guessesOfSource(db: Db, source: StoredSource, writer: Writer): Guesses {
  const rows = rowsOf(db, source);
  const tree = treeOf(rows, (file) => rows.stored.has(file));
  const live = new Set(liveEntries(rows).map(({ file_id }) => file_id));
  const own = [...rows.stored.values()].filter(({ id, source_id }) => source_id === source.id && live.has(id));
  return {
    rows: guessesByShape(filesWithQuestions(tree, rows).filter(({ uploader }) => mayChange(writer, uploader))),
    unasked: sumBy(own, ({ reading }) => unaskedGuesses(reading)),
  };
}

/** Use it inside `read`. */
export function reportOfRows(db: Db, rows: SourceRows, allSetups = false): SourceReport {
  const { row, stored, removed } = rows;
  const tree = treeOf(rows, (file) => stored.has(file));
  const questions = distinctQuestions(filesWithQuestions(tree, rows));
  const leftOut = new Set(tree.flatMap(({ kind, path }) => (kind === "left_out" ? path : [])));
  const live = unique(liveEntries(rows).flatMap(({ path, file_id }) => (leftOut.has(path) ? [] : file_id)));
  const guesses = sumBy(live, (id) => stored.get(id)?.reading.guesses ?? 0);
  return { id: row.id, folder: row.folder, ...setupsOf(db, rows, allSetups), guesses, questions, tree, removed };
}

/** Use it inside `read`. */
export function reportOf(db: Db, source: StoredSource): SourceReport {
  return reportOfRows(db, rowsOf(db, source));
}
