import { read } from "@/db/cache";
import type { Db } from "@/db/connection";
import { fileId, uploadId } from "@/db/ids";
import { setupsById } from "@/db/memory/setups";
import { mappingsWhere } from "@/db/read/mappings";
import { sourcesAt } from "@/db/read/sources";
import { runsOfSetup } from "@/db/read/stored-runs";
import { setupResolver, type Upload } from "@/db/write/resolve-setup";
import { readSource } from "@/ingest/source/read-source";
import type { FileReading, Source } from "@/ingest/source/source";
import type { Writer } from "@/lib/access/writer";
import { compareWithHistory, newFailure } from "@/lib/analysis/regression";
import { Refusal } from "@/lib/api/refusal";
import type { CheckResult, SourceOptions } from "@/lib/api/uploads";
import { guessesIn, withoutGuesses } from "@/lib/results/guesses";
import { knownTo } from "@/lib/results/stored-mapping";
import { PROJECT_FILE } from "@/lib/source/paths";
import { observe } from "@/lib/summary/observation";
import { type IncomingFile, readIncoming, refusalOf } from "./incoming";
import { type DatedReading, unstoredSetups } from "./unstored-setups";
import { identify, type ReceivedFile } from "./upload/identify";
import { plannedSource, planOf } from "./upload/plan";

export interface CheckJob
  extends Partial<Pick<SourceOptions, "pattern" | "override" | "source" | "location" | "folder" | "accept_guesses">> {
  file: IncomingFile;
  /** Other files of its folder, among which its sidecars and the project file. */
  neighbours?: IncomingFile[];
  writer: Writer;
}

/** A file that is stored is not its own history. */
function compare(db: Db, readings: DatedReading[]): CheckResult {
  const own = new Set(readings.map(([id]) => id));
  const found = unstoredSetups(readings, setupResolver(db));
  let stored_guesses = 0;
  const rows = read(db, () => {
    const stored = setupsById(
      db,
      found.map(({ setup }) => setup.setup),
    );
    return found.map(({ setup, runs }) => {
      const known = stored.get(setup.setup);
      const history = known ? runsOfSetup(db, known.key).filter(({ file_id }) => !own.has(file_id)) : [];
      stored_guesses += guessesIn(history).length;
      const [fresh, earlier] = [observe(runs), observe(history)];
      return {
        ...(known?.setup ?? setup),
        failure: newFailure(withoutGuesses(runs), fresh, earlier),
        comparisons: compareWithHistory(fresh, earlier),
      };
    });
  });
  return {
    regressed: rows.some(
      ({ failure, comparisons }) => failure !== null || comparisons.some(({ verdict }) => verdict === "worse"),
    ),
    questions: readings.flatMap(([, { questions }]) => questions),
    guesses: guessesIn(found.flatMap(({ runs }) => runs)).length,
    stored_guesses,
    rows,
  };
}

async function checkAlone(db: Db, job: CheckJob): Promise<CheckResult> {
  const { file, writer, pattern, override, location, accept_guesses: acceptGuesses } = job;
  const [earlier] = sourcesAt(db, writer.name, location ? [location] : []);
  const options = { pattern: pattern?.length ? pattern : earlier?.patterns, override, acceptGuesses };
  const { bytes, reading } = await readIncoming(file, knownTo(writer.name, mappingsWhere(db)), options);
  const id = fileId(bytes);
  // A file that is checked before it is stored again is of the unnamed host that its earlier versions were.
  const scope = earlier?.scope ?? uploadId([id]);
  const upload = { id: uploadId([id]), created_at: new Date().toISOString(), uploader: writer.name, example: false };
  return compare(db, [[id, reading, { ...upload, scope }]]);
}

async function readAll(source: Source): Promise<FileReading[]> {
  const reads: FileReading[] = [];
  for await (const found of readSource(source)) reads.push(found);
  return reads;
}

/** The file's reading and, where it repeats other files, theirs, since its results count there. */
function readingsOf({ id, name }: ReceivedFile, reads: FileReading[], upload: Upload): DatedReading[] {
  const own = reads.findLast(({ file, isDuplicate }) => file.id === id && !isDuplicate);
  if (own?.error) throw refusalOf(name, own.error);
  if (!own?.reading?.formats.length)
    throw new Refusal(422, `${name} is left out of its folder, or is its ${PROJECT_FILE}.`);
  const latest = new Map(reads.map((found) => [found.file.path, found]));
  const originals = own.outcomes.flatMap(({ copy_of }) => copy_of.flatMap((path) => latest.get(path) ?? []));
  return [...new Set([own, ...originals])].flatMap(({ file, reading }): DatedReading[] =>
    reading ? [[file.id, reading, upload]] : [],
  );
}

/** Reads the file among those of its source, so that it gets the names that storing it would give it. */
async function checkInSource(db: Db, job: CheckJob): Promise<CheckResult> {
  const received = await identify({ ...job, files: [job.file, ...(job.neighbours ?? [])] });
  const [plan, [file]] = [planOf(db, received), received.files];
  // What its source has passed over or refused is not read again there, and is refused by itself with the cause.
  if (!file || (plan.toRead === null && !plan.rows.stored.has(file.id))) return checkAlone(db, job);
  const { source } = plannedSource(db, plan);
  const reads = await readAll(source);
  const result = compare(db, readingsOf(file, reads, plan.upload));
  const hasHistory = result.rows.some(
    ({ failure, comparisons }) => failure || comparisons.some(({ before }) => before),
  );
  if (hasHistory) return result;
  // Beside the baseline, a candidate may be told apart by its very name. It is that baseline which it is to be held against.
  const rivals = new Set(
    reads.flatMap((one) => (one.reading?.formats.length && one.file.id !== file.id ? one.file : [])),
  );
  if (rivals.size === 0) return result;
  const files = source.files.filter((one) => !rivals.has(one));
  return compare(db, readingsOf(file, await readAll({ ...source, files }), plan.upload));
}

/** Holds a file against the stored history of its setups, and stores nothing. */
export function check(db: Db, job: CheckJob): Promise<CheckResult> {
  return job.folder || job.source ? checkInSource(db, job) : checkAlone(db, job);
}
