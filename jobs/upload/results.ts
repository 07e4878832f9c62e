import type { StoredFile } from "@/db/read/files";
import { treeOf } from "@/db/read/source-report";
import type { Entry } from "@/db/read/sources";
import { LimitError, NoResultError } from "@/ingest/read-error";
import type { FileReading } from "@/ingest/source/source";
import type { SourceFile } from "@/ingest/source/source-file";
import type { SourceReport } from "@/lib/api/sources";
import type { FileResult, UploadResult } from "@/lib/api/uploads";
import { guessesSentence } from "@/lib/results/guesses";
import type { Outcome } from "@/lib/source/outcome";
import { summarise } from "../file-summary";
import type { ReceivedFile } from "./identify";
import { entryFinder, type Plan } from "./plan";
import { changedOptions } from "./restate";

/** What is kept of a new file's reading. Its runs are not, since those of all files may not fit in memory. */
export interface Read extends Omit<FileReading, "reading"> {
  summary: ReturnType<typeof summarise> | null;
}

export type Reads = Map<ReceivedFile, Read>;

/** Each file lists its own, so those of a large upload are not all given twice. */
const MAX_REMARKS = 1000;

const HOW_TO_CONFIRM = "Confirm on the upload's page, or send the files again with accept_guesses=true or a mapping.";

const NOTHING = {
  formats: [],
  runs: 0,
  measurements: 0,
  guesses: 0,
  warnings: [],
  questions: [],
  upload: null,
  detail: null,
};

/** Notes the reading of a file if it is a new one. */
export function noteRead(plan: Plan, reads: Reads, { reading, ...read }: FileReading): Read | undefined {
  const file = plan.toRead?.get(read.file);
  if (file) reads.set(file, { ...read, summary: reading && summarise(file.id, file.name, reading) });
  return file && reads.get(file);
}

/** Sidecars alone, or files that other sources store, start no source. */
export function keepsSource({ earlier, adopted, rows }: Plan, reads: Reads): boolean {
  const isNewResult = ({ file, summary }: Read): boolean => !rows.stored.has(file.id) && !!summary?.formats.length;
  return earlier !== undefined || adopted.size > 0 || [...reads.values()].some(isNewResult);
}

export function entryOf(
  { rows, upload }: Plan,
  { id, path, batch, size }: SourceFile,
  outcomes: Outcome[],
): Omit<Entry, "key"> {
  return { source_id: rows.row.id, upload_id: upload.id, file_id: id, path, batch, size, pruned: false, outcomes };
}

/** The source's files as they are with the new ones, without looking at the database. */
export function plannedTree(plan: Plan, reads: Reads, isStored: (id: string) => boolean): SourceReport["tree"] {
  const added = [...reads.values()].map(({ file, outcomes }) => ({ key: 0, ...entryOf(plan, file, outcomes) }));
  return treeOf({ ...plan.rows, entries: [...plan.rows.entries, ...added] }, isStored);
}

function duplicateOf(stored: StoredFile, file: ReceivedFile): FileResult {
  const { formats, runs, measurements, guesses, warnings, questions } = stored.reading;
  const detail = stored.upload.withdrawn
    ? "Its upload is withdrawn; restore that to bring the results back."
    : formats.length > 0 && changedOptions(stored, file)
      ? "The names or mapping given now were not applied; give them with override, or change them on its upload's page."
      : file.acceptGuesses && guesses > 0 && !stored.guesses_accepted
        ? "Its guesses were not accepted, since it is someone else's. Only they or an admin can confirm them."
        : null;
  const summary = { id: file.id, name: file.name, formats, runs, measurements, guesses, warnings, questions };
  return { ...summary, status: "duplicate", upload: stored.upload.id, detail: formats.length > 0 ? detail : null };
}

function refused({ id, name }: ReceivedFile, cause: string, too_large?: boolean): FileResult {
  return { ...NOTHING, id, name, status: "refused", detail: `${name}: ${cause}`, too_large };
}

function unstored(file: ReceivedFile, outcomes: Outcome[]): FileResult {
  const damaged = outcomes.find(({ kind }) => kind === "refused");
  if (damaged) return refused(file, damaged.detail ?? "");
  return { ...NOTHING, id: file.id, name: file.name, status: "passed_over", detail: outcomes[0]?.detail ?? "left out" };
}

function readResult(plan: Plan, file: ReceivedFile, read: Read, isKept: boolean): FileResult {
  const { summary, error, outcomes, isDuplicate } = read;
  const { id, name } = file;
  const upload = plan.job.dry_run ? null : plan.upload.id;
  if (summary && isKept && isDuplicate) return { ...NOTHING, id, name, upload, status: "duplicate" };
  if (summary && isKept) return { ...NOTHING, ...summary, upload, status: upload ? "stored" : "readable" };
  const isSentAlone = plan.rows.row.folder === null && !file.path.includes("/");
  if (error && (isSentAlone || outcomes.some(({ kind }) => kind === "refused")))
    return refused(file, `${error.message}.`, error instanceof LimitError);
  if (!summary) return unstored(file, outcomes);
  // With no results to describe, a sidecar is not kept.
  return isSentAlone
    ? refused(file, "It says how to read a folder, and holds no result. Send it with that folder.")
    : { ...NOTHING, id, name, status: "passed_over", detail: "sidecar" };
}

/** What became of each file, in the order in which they came. `stored` has those that were stored before. */
export function fileResults(plan: Plan, reads: Reads, stored = plan.rows.stored): FileResult[] {
  const [listedAs, isKept] = [entryFinder(plan.rows.entries), keepsSource(plan, reads)];
  return plan.files.map((file) => {
    const [known, read] = [stored.get(file.id), reads.get(file)];
    if (known) return duplicateOf(known, file);
    if (!read) return unstored(file, listedAs(file)?.outcomes ?? []);
    const mappable = read.error instanceof NoResultError && read.error.hasFields;
    return { ...readResult(plan, file, read, isKept), ...(mappable && { mappable }) };
  });
}

export function uploadResult(plan: Plan, files: FileResult[], report: SourceReport): UploadResult {
  const added = files.filter(({ status }) => status === "stored" || status === "readable");
  const counted = added.length > 0 ? added : files.filter(({ status }) => status === "duplicate");
  const first = counted.find(({ formats }) => formats.length > 0) ?? counted[0];
  const id = plan.job.dry_run ? null : (first?.upload ?? null);
  // As when a file is renamed, or is again what it was before.
  const isRelisted =
    plan.earlier !== undefined && [...(plan.toRead?.keys() ?? [])].some((file) => plan.rows.stored.has(file.id));
  return {
    id,
    url: id && `/uploads/${id}`,
    duplicate: added.length === 0 && counted.length > 0,
    runs: counted.reduce((sum, { runs }) => sum + runs, 0),
    measurements: counted.reduce((sum, { measurements }) => sum + measurements, 0),
    guesses: counted.reduce((sum, { guesses }) => sum + guesses, 0),
    advice: report.guesses > 0 ? `${guessesSentence(report.guesses)} ${HOW_TO_CONFIRM}` : null,
    warnings: counted.flatMap(({ warnings }) => warnings).slice(0, MAX_REMARKS),
    questions: counted.flatMap(({ questions }) => questions).slice(0, MAX_REMARKS),
    files,
    changed: plan.changed || isRelisted || added.length > 0,
    pruned: plan.pruned,
    report,
  };
}
