import type { Corrections, Hints } from "@/lib/hints";
import { LIMITS } from "@/lib/limits";
import type { Question, Reading, Run, Unread } from "@/lib/reading";
import { placeIn } from "./decode/block";
import { type Decoded, decode } from "./decode/decode";
import { dispatch } from "./dispatch";
import type { Format } from "./formats/format";
import { FORMATS } from "./formats/registry";
import { isSecretName, redact, redactMessage, redactPlace } from "./identify/redact";
import { type MappingChoice, readUnknown } from "./infer/read-unknown";
import { normaliseRuns, publicWarning } from "./normalise/runs";
import { LimitError, ReadError } from "./read-error";

export interface ReadOptions extends MappingChoice {
  hints?: Hints;
  corrections?: Corrections;
  formats?: Format[];
}

const MOST_UNREAD = 500;

function modelQuestions(runs: Run[]): Question[] {
  const needsModel = (run: Run): boolean =>
    run.model === null &&
    run.points.some((point) => point.measurements.some(({ metric }) => metric !== "bandwidth_gbs"));
  const run = runs.find(needsModel);
  return run
    ? [{ code: "model", message: `Which model was measured? None is named at ${run.at}.`, path: null, answers: [] }]
    : [];
}

function publicUnread(unread: Unread[]): Unread[] {
  const byPath = new Map<string, Unread>();
  for (const { path, count, samples } of unread) {
    const entry = byPath.get(path) ?? {
      path: redactPlace(path),
      count: 0,
      samples: isSecretName(path) ? [] : samples.map((sample) => redact(sample, 40)),
    };
    byPath.set(path, { ...entry, count: entry.count + count });
  }
  return [...byPath.values()].slice(0, MOST_UNREAD);
}

/** Warnings that rows or a whole table were passed over, which may be where the results are. */
const PASSED_OVER = new Set(["cut-number", "not-a-table", "ragged-row"]);

function notABenchmark({ blocks, warnings }: Decoded): ReadError {
  const loss = warnings.find(({ code }) => PASSED_OVER.has(code));
  if (loss) return new ReadError(`No benchmark result was found. ${loss.message.slice(0, -1)}`, loss.source?.at);
  const some = (names: string[]): string =>
    names
      .slice(0, 6)
      .map((name) => name.slice(0, 30))
      .join(", ");
  const block = blocks.find(({ kind }) => kind !== "text") ?? blocks[0];
  const cause = "No benchmark result was found";
  if (block?.kind === "table") {
    return new ReadError(
      `${cause}: no column of the table (${some(block.header)}) holds a speed or a latency`,
      placeIn(block, `line ${block.rows[0]?.line ?? 1}`),
    );
  }
  if (block?.kind === "json") {
    return new ReadError(
      `${cause}: no field of the JSON holds a speed or a latency`,
      placeIn(block, `line ${block.values[0]?.line ?? 1}`),
    );
  }
  return new ReadError(
    `${cause}: the text holds no JSON, no table and no output of a known tool`,
    `lines 1 to ${block?.lines.at(-1)?.number ?? 1}`,
  );
}

/** Bytes in, Reading out. Throws `ReadError` with the cause and the place if the file cannot be read. */
export async function readFile(bytes: Uint8Array, options: ReadOptions = {}): Promise<Reading> {
  if (bytes.length > LIMITS.file_bytes)
    throw new LimitError(`The file is larger than ${LIMITS.file_bytes / 2 ** 20} MiB`);
  const decoded = await decode(bytes);
  const known = dispatch(decoded.blocks, options.formats ?? FORMATS);
  const inferred = readUnknown(known.unclaimed, options);
  const findings = inferred.mapping
    ? [...known.findings, { format: "inferred", member: null, drafts: inferred.runs }]
    : known.findings;
  const warnings = [decoded.warnings, known.warnings, inferred.warnings].flat();
  const runs = normaliseRuns(findings, options.hints ?? {}, options.corrections ?? {}, warnings);
  const saysSomething =
    runs.some((run) => run.status === "failed" || run.points.length > 0) ||
    known.findings.some(({ drafts }) => drafts.length > 0);
  if (!saysSomething && inferred.questions.length === 0 && !(options.mapping && inferred.mapping))
    throw notABenchmark(decoded);
  return {
    formats: [...new Set(findings.map(({ format }) => format))],
    runs,
    warnings: warnings.map(publicWarning),
    questions: [
      ...inferred.questions.map((question) => ({ ...question, message: redactMessage(question.message) })),
      ...modelQuestions(runs),
    ],
    unread: publicUnread(known.unread.concat(inferred.unread)),
    mapping: inferred.mapping,
    fields: inferred.fields.map((field) => ({
      ...field,
      samples: isSecretName(field.path) ? [] : field.samples.map((sample) => redact(sample, 80)),
    })),
  };
}
