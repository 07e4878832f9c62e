import { guessesIn } from "@/lib/results/guesses";
import type { Measurement, Reading, Unread } from "@/lib/results/reading";
import { addsTo } from "./compare-readings";
import { LINE_LIMIT, MAX_LINE_LENGTH } from "./decode/aligned/aligned-head";
import { placeIn } from "./decode/block";
import type { Decoded } from "./decode/decode";
import { leftOutOf } from "./decode/outline/left-out";
import { checkInferable, countValues } from "./decode/sample";
import { type Dispatched, dispatch } from "./dispatch";
import type { Finding } from "./draft";
import { FORMATS, isStartupLog } from "./formats/registry";
import { isSecretName, redact, redactMessage, redactPlace } from "./identify/redact";
import { type Inferred, type MappingChoice, readUnknown } from "./infer/read-unknown";
import { normaliseRuns, publicWarning } from "./normalise/runs";
import { NoResultError, ReadError } from "./read-error";
import { withTextRecords } from "./read-text";
import { joinStartup } from "./startup-runs";

const MAX_UNREAD = 500;
const ACCEPTED = { evidence: "confirmed", note: null } satisfies Partial<Measurement>;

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
  return [...byPath.values()].slice(0, MAX_UNREAD);
}

/** Warnings that rows, fields or a whole table were passed over, which may be where the results are. */
const PASSED_OVER = new Set(["bad-row", "cut-number", "not-a-table", "ragged-row", "too-many-fields"]);

function notABenchmark({ blocks, warnings }: Decoded): ReadError {
  const loss = warnings.find(({ code }) => PASSED_OVER.has(code));
  if (loss) {
    const cause = `No benchmark result was found. ${loss.message.slice(0, -1)}`;
    // Most rows of such a table were read, and they hold no result either.
    return loss.code === "bad-row"
      ? new NoResultError("table", cause, loss.source?.at)
      : new ReadError(cause, loss.source?.at);
  }
  const some = (names: string[]): string =>
    names
      .slice(0, 6)
      .map((name) => name.slice(0, 30))
      .join(", ");
  const block = blocks.find(({ kind }) => kind !== "text") ?? blocks[0];
  const cause = "No benchmark result was found";
  if (block?.kind === "table") {
    return new NoResultError(
      "table",
      `${cause}: no column of the table (${some(block.header)}) holds a speed or a latency`,
      placeIn(block, `line ${block.rows[0]?.line ?? 1}`),
    );
  }
  if (block?.kind === "json") {
    const notation = block.isYaml ? "YAML" : "JSON";
    return new NoResultError(
      `${notation} file`,
      `${cause}: no field of the ${notation} holds a speed or a latency`,
      placeIn(block, `line ${block.values[0]?.line ?? 1}`),
    );
  }
  const isTooWide = block?.lines.some(({ text }) => text.length > MAX_LINE_LENGTH && text.includes("  "));
  return new NoResultError(
    "text",
    `${cause}: the text holds no JSON, no table and no output of a known tool, and lists no speeds${isTooWide ? `. ${LINE_LIMIT}` : ""}`,
    `lines 1 to ${block?.lines.at(-1)?.number ?? 1}`,
  );
}

/** Why a file gives no result. Its owner may well have forgotten the mapping that is the cause. */
function refusalOf(decoded: Decoded, { fields, unread }: Omit<Inferred, "runs">): ReadError {
  const ignored = fields.find(
    ({ path, evidence }) => evidence === "confirmed" && unread.some((field) => field.path === path),
  );
  const cause = `No benchmark result was found: a mapping says to ignore ${redactPlace(ignored?.path ?? "")}. The Mappings page lists those that are remembered`;
  const error = ignored ? new NoResultError("ignored file", cause) : notABenchmark(decoded);
  return error instanceof NoResultError ? error.withFields(unread.length > 0) : error;
}

/** Beside a table or JSON of results, figures in the text count only if they are news about the same setups. */
function inferFrom({ findings, unclaimed }: Dispatched, options: MappingChoice): Inferred {
  const hasResult = findings.some(({ format }) => !isStartupLog(format));
  if (hasResult || !unclaimed.some(({ kind }) => kind === "text")) return readUnknown(unclaimed, options);
  const inferred = readUnknown(unclaimed, { ...options, listFields: false });
  const withText = withTextRecords(unclaimed, options, inferred.runs);
  const whole =
    withText || (options.listFields && !inferred.mapping) ? readUnknown(withText ?? unclaimed, options) : inferred;
  const [read, blocks] =
    inferred.runs.length === 0 || addsTo(inferred, whole) ? [whole, withText ?? unclaimed] : [inferred, unclaimed];
  const leftOut = blocks.flatMap((block) => (block.kind === "text" && read.mapping ? leftOutOf(block) : []));
  return { ...read, warnings: read.warnings.concat(leftOut) };
}

interface Interpreted extends Omit<Inferred, "runs"> {
  findings: Finding[];
  /** Whether it is of interest even if no figure comes of it. */
  isRecognised: boolean;
  /** What to say if it is not. */
  refusal: ReadError;
}

/** Takes the blocks out of `decoded`, so that a large file's are not in memory beside its runs. */
function interpret(decoded: Decoded, options: MappingChoice): Interpreted {
  const blocks = decoded.blocks.splice(0);
  const known = dispatch(blocks, FORMATS);
  checkInferable(countValues(known.unclaimed.filter(({ kind }) => kind !== "text")));
  const { runs: drafts, ...inferred } = inferFrom(known, options);
  joinStartup(known.findings, drafts);
  const warnings = [decoded.warnings, known.warnings, inferred.warnings].flat();
  return {
    ...inferred,
    findings: inferred.mapping ? [...known.findings, { format: "inferred", member: null, drafts }] : known.findings,
    warnings,
    unread: known.unread.concat(inferred.unread),
    isRecognised:
      known.findings.some((finding) => finding.drafts.length > 0) ||
      inferred.questions.length > 0 ||
      Boolean((options.mapping || options.listFields) && inferred.mapping),
    refusal: refusalOf({ blocks, warnings }, inferred),
  };
}

/** What one file says by itself. Throws `ReadError` with the cause and the place if it cannot be read. */
export function readBlocks(decoded: Decoded, options: MappingChoice): Reading {
  const { findings, warnings, questions, unread, mapping, fields, isRecognised, refusal } = interpret(decoded, options);
  const runs = normaliseRuns(findings, warnings);
  // Inference accepts its own guesses. These are the ones that flat rows state.
  if (options.acceptGuesses) for (const guess of guessesIn(runs)) Object.assign(guess, ACCEPTED);
  if (!isRecognised && !runs.some((run) => run.status === "failed" || run.points.length > 0)) throw refusal;
  return {
    formats: [...new Set(findings.map(({ format }) => format))],
    runs,
    warnings: warnings.map(publicWarning),
    questions: questions.map((question) => ({ ...question, message: redactMessage(question.message) })),
    unread: publicUnread(unread),
    mapping,
    fields: fields.map((field) => ({
      ...field,
      samples: isSecretName(field.path) ? [] : field.samples.map((sample) => redact(sample, 80)),
    })),
  };
}
