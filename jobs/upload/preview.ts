import type { Db } from "@/db/connection";
import { isSidecar } from "@/db/read/files";
import { foldersListing } from "@/db/read/sources";
import { setupResolver } from "@/db/write/resolve-setup";
import { readSource } from "@/ingest/source/read-source";
import type { FileReading } from "@/ingest/source/source";
import { LIMITS } from "@/lib/api/limits";
import type { Preview, UploadResult } from "@/lib/api/uploads";
import type { Reading } from "@/lib/results/reading";
import { countGuesses, countMeasurements } from "@/lib/results/reading-summary";
import { guessesByShape, type ReadFields } from "@/lib/source/guesses";
import { distinctQuestions } from "@/lib/source/report";
import { groupBy, minBy } from "@/lib/util/collections";
import { previewOf } from "../file-summary";
import type { OnFile } from "../rebuild-source";
import { type DatedReading, reportedSetups, sketchOf, unstoredSetups } from "../unstored-setups";
import { type Plan, plannedSource } from "./plan";
import { fileResults, keepsSource, noteRead, plannedTree, type Reads, uploadResult } from "./results";

/** Up to this many files, each has its preview even in a brief answer. */
const FEW_FILES = 5;

/** The sender's folder that has most of these results at the same paths. */
function resembledFolder(db: Db, { earlier, rows, listed }: Plan): UploadResult["resembles"] {
  if (earlier || rows.row.folder === null) return undefined;
  const results = listed.filter(({ id }) => [rows.stored.get(id)].some((file) => file && !isSidecar(file)));
  const [ids, places] = [results.map(({ id }) => id), new Set(results.map(({ id, path }) => `${id} ${path}`))];
  const listing = foldersListing(db, rows.row.owner, ids).filter(({ file, path }) => places.has(`${file} ${path}`));
  const [best] = minBy(groupBy(listing, ({ id }) => id).values(), ({ length }) => -length) ?? [];
  return best && { id: best.id, folder: best.folder ?? "" };
}

/** In a brief answer, only the first file of each shape that has questions gets a preview. */
function previewChooser({ job, listed }: Plan): (reading: Reading) => boolean {
  const shapes = new Set<string | undefined>();
  return ({ questions, mapping }) => {
    if (!job.brief || listed.length <= FEW_FILES) return true;
    if (shapes.has(mapping?.shape) || !questions.some(({ code }) => code === "field")) return false;
    shapes.add(mapping?.shape);
    return true;
  };
}

/** Reads an upload as storing it would, and writes nothing. */
export async function preview(
  db: Db,
  plan: Plan,
  { onFile, onRead }: { onFile?: OnFile; onRead?(read: FileReading): void },
): Promise<UploadResult> {
  const { rows, upload, job } = plan;
  const { source, entries } = plannedSource(db, plan);
  const reads: Reads = new Map();
  const [previews, isPreviewed] = [new Map<string, Preview>(), previewChooser(plan)];
  const asking: Parameters<typeof distinctQuestions>[0] = [];
  const guessing: ReadFields[] = [];
  const sketched: DatedReading[] = [];
  let [measurements, guesses] = [0, 0];
  for await (const read of readSource(source, onFile)) {
    const { file, reading, isDuplicate, outcomes } = read;
    const [known, entry] = [rows.stored.get(file.id), entries.get(file)];
    onRead?.(read);
    noteRead(plan, reads, read);
    if (entry) entry.outcomes = outcomes;
    if (!reading || isDuplicate) continue;
    if (!known && isPreviewed(reading)) previews.set(file.id, previewOf(reading, file.hints));
    const asker = { id: file.id, path: file.path, shape: reading.mapping?.shape ?? null, questions: reading.questions };
    asking.push(asker);
    if (!known && asker.questions.length > 0) guessing.push({ ...asker, fields: reading.fields });
    if (known && (known.source_id !== rows.row.id || known.upload.withdrawn)) continue;
    guesses += countGuesses(reading);
    // A setup drawn from only some of its runs would show a wrong figure, so a file is sketched whole or not at all.
    measurements += countMeasurements(reading);
    if (measurements <= LIMITS.measurements_per_file)
      sketched.push([file.id, reading, { ...(known?.upload ?? upload), scope: upload.scope }]);
  }
  const files = fileResults(plan, reads).map((file) =>
    file.status === "readable" ? { ...file, preview: previews.get(file.id) } : file,
  );
  const readable = new Set(keepsSource(plan, reads) ? asking.map(({ id }) => id) : []);
  const setups = unstoredSetups(sketched, setupResolver(db));
  const report = {
    id: plan.earlier?.id ?? null,
    folder: source.folder,
    ...reportedSetups(setups, job.all_setups),
    guesses,
    questions: distinctQuestions(asking),
    tree: plannedTree(plan, reads, (id) => readable.has(id) || rows.stored.has(id)),
    removed: rows.removed,
  };
  return {
    ...uploadResult(plan, files, report),
    guessed_shapes: guessesByShape(guessing),
    resembles: resembledFolder(db, plan),
    sketch: sketchOf(setups),
  };
}
