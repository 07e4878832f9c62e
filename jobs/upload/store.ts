import { read } from "@/db/cache";
import type { Db } from "@/db/connection";
import { filesById, isSidecar } from "@/db/read/files";
import { reportOfRows } from "@/db/read/source-report";
import { rowsOf, sourceById } from "@/db/read/sources";
import { deleteUploadRow, insertFile, insertUpload, packOriginal, updateFile } from "@/db/write/files";
import { beginRebuild } from "@/db/write/rebuild";
import {
  deleteEmptySources,
  deleteEntries,
  insertEntry,
  placeFile,
  saveSource,
  setRemoved,
  updateEntry,
} from "@/db/write/sources";
import { ReadError } from "@/ingest/read-error";
import type { FileReading } from "@/ingest/source/source";
import type { SourceFile } from "@/ingest/source/source-file";
import type { SourceReport } from "@/lib/api/sources";
import type { UploadResult } from "@/lib/api/uploads";
import { refusalOf } from "../incoming";
import { type KeptFile, type OnFile, writeSource, writeSources } from "../rebuild-source";
import { type Confirmed, type KeptMappings, keptMappings, rememberConfirmed, usesOwnMapping } from "./mappings";
import { type Plan, plannedSource } from "./plan";
import { entryOf, fileResults, keepsSource, noteRead, plannedTree, type Reads, uploadResult } from "./results";

function saveSourceRows(db: Db, { rows, adopted, changedEntries, droppedEntries }: Plan): void {
  saveSource(db, rows.row);
  setRemoved(db, rows.row.id, rows.removed, []);
  deleteEntries(db, [...droppedEntries]);
  for (const entry of changedEntries) updateEntry(db, entry);
  for (const { id, source_id, name } of adopted) placeFile(db, id, source_id, name);
}

/** Returns the mappings that came with stored files. */
function saveRestated(db: Db, { restated, listed }: Plan): Confirmed[] {
  const sent = new Map(listed.map(({ id, mapping }) => [id, mapping]));
  for (const file of restated) updateFile(db, file);
  return [...restated].flatMap(({ id, mapping, upload: { uploader } }) =>
    mapping && sent.get(id) ? { uploader, mapping } : [],
  );
}

function insertOriginal(db: Db, { upload, rows, toRead }: Plan, file: SourceFile, kept: KeptMappings): KeptFile {
  const { id, size, path, hints, corrections } = file;
  const said = { hints, corrections, ...kept, guesses_accepted: file.acceptGuesses === true, legacy_mapping: null };
  const row = { id, size, ...said, name: path, upload_id: upload.id, source_id: rows.row.id };
  try {
    insertFile(db, row, toRead?.get(file)?.packed ?? packOriginal(file.bytes()));
  } catch (error) {
    // Its neighbours were read with it, so none of them can be stored without it.
    throw error instanceof ReadError ? refusalOf(path, error) : error;
  }
  return { ...row, upload: { ...upload, withdrawn: false } };
}

/** `upload` is the one that lists what came now, unless a file has its own. There is none if nothing was ever stored. */
function insertEntries(db: Db, plan: Plan, reads: Reads, upload: string | undefined): void {
  for (const [file, arrived] of plan.toRead ?? []) {
    const known = plan.rows.stored.get(file.id);
    // A renamed file is withdrawn and deleted with the upload that brought it.
    const upload_id = known?.source_id === plan.rows.row.id ? known.upload_id : upload;
    if (upload_id) insertEntry(db, { ...entryOf(plan, file, reads.get(arrived)?.outcomes ?? []), upload_id });
  }
}

/** Reads the source with its new files, and stores those that hold or describe results. */
async function readAndKeep(db: Db, plan: Plan, reads: Reads, restated: Confirmed[], onFile?: OnFile): Promise<void> {
  const { rows, upload } = plan;
  const confirmed = [...restated];
  let hasUpload = false;
  const keep = (found: FileReading): KeptFile | undefined => {
    const { file, reading, isDuplicate } = found;
    const warnings = noteRead(plan, reads, found)?.summary?.warnings;
    if (rows.stored.has(file.id) || !reading || isDuplicate) return rows.stored.get(file.id);
    const kept = keptMappings(found, reading);
    if (kept.mapping && usesOwnMapping(file, reading))
      confirmed.push({ uploader: upload.uploader, mapping: kept.mapping });
    if (!hasUpload) insertUpload(db, upload);
    hasUpload = true;
    return { ...insertOriginal(db, plan, file, kept), warnings };
  };
  const rebuild = beginRebuild(db);
  await writeSource(db, rebuild, plannedSource(db, plan), { onFile, keep, isRemapped: restated.length > 0 });
  insertEntries(db, plan, reads, hasUpload ? upload.id : (rows.entries.at(-1) ?? [...plan.adopted][0])?.upload_id);
  const remapped = rememberConfirmed(db, confirmed);
  await writeSources(db, rebuild, [...plan.others, ...remapped], { isRemapped: confirmed.length > 0 });
  rebuild.finish();
}

/** Where no source is kept, the report is of the one that has these results already, if there is one. */
function reportAfter(db: Db, plan: Plan, reads: Reads): SourceReport {
  const { rows, job } = plan;
  const holder = [...rows.stored.values()].find((file) => !isSidecar(file))?.source_id;
  const source = sourceById(db, rows.row.id) ?? sourceById(db, holder ?? "");
  if (!source) {
    const tree = plannedTree(plan, reads, () => false);
    return {
      id: null,
      folder: rows.row.folder,
      setups: [],
      setups_total: 0,
      guesses: 0,
      questions: [],
      removed: [],
      tree,
    };
  }
  const isAsPlanned = plan.toRead === null && source.id === rows.row.id;
  return read(db, () => reportOfRows(db, isAsPlanned ? rows : rowsOf(db, source), job.all_setups));
}

/** Stores what is new or changed in an upload. Call it in one transaction. */
export async function store(db: Db, plan: Plan, onFile?: OnFile): Promise<UploadResult> {
  const reads: Reads = new Map();
  const confirmed = saveRestated(db, plan);
  if (plan.toRead || plan.earlier) saveSourceRows(db, plan);
  if (plan.toRead) await readAndKeep(db, plan, reads, confirmed, onFile);
  if (!keepsSource(plan, reads)) deleteUploadRow(db, plan.upload.id);
  deleteEmptySources(db, [plan.rows.row.id, ...plan.others]);
  // Their counts and questions may have changed with their neighbours.
  const stored = plan.toRead ? filesById(db, [...plan.rows.stored.keys()]) : plan.rows.stored;
  return uploadResult(plan, fileResults(plan, reads, stored), reportAfter(db, plan, reads));
}
