import { LIMITS } from "@/lib/api/limits";
import { isRefusal } from "@/lib/api/refusal";
import { isMetric, METRICS } from "@/lib/metrics/metrics";
import { hasShape } from "@/lib/results/mapping";
import type { Reading } from "@/lib/results/reading";
import { isWithin, PROJECT_FILE, unopenedKind } from "@/lib/source/paths";
import { isContainer, type Part, textIn, unpack } from "../decode/containers/unpack";
import type { MappingChoice } from "../infer/read-unknown";
import { LimitError, NoResultError, ReadError, ReaderBug, tooLarge } from "../read-error";
import { readParts } from "../read-parts";
import { crashIn } from "./crash-log";
import { projectInArchive, type Rules, rulesOf } from "./project-file";
import { publicMemberPath } from "./public-path";
import { describe } from "./sidecars/describe";
import type { Document, Source, SourceFile } from "./source";

/** A damaged file counts as a result if it speaks of speeds. Otherwise it is a config with comments, or a log that was cut. */
const SPEAKS_OF_SPEED =
  /tok(?:en)?s?\s?(?:\/|_?per_?)\s?s|(?<![a-z])(?:t\/s|tps|tok_s|ttft|tpot)(?![a-z])|throughput|avg_ts|n_prompt|eval_(?:count|duration)|model_id|latency/i;
const MIN_SENTENCES = 5;
const MIN_WORDS = 7;
const SNIFFED_BYTES = 2 ** 16;

/** Many sentences, rather than a script's few lines above its table. */
function isWriteUp(text: string): boolean {
  const isSentence = (line: string): boolean =>
    !line.startsWith("|") && (line.match(/ \p{Ll}+(?=[ ,.])/gu)?.length ?? 0) >= MIN_WORDS;
  return (
    /^#{1,3} \S/m.test(text) && text.slice(0, SNIFFED_BYTES).split("\n").filter(isSentence).length >= MIN_SENTENCES
  );
}

function textOf(parts: Part[]): string {
  return parts.map((part) => (part.kind === "text" ? part.text : "")).join("\n");
}

/** Power, temperature and memory over time, or timings of something other than tokens, as of a video model. */
function isTelemetry({ formats, runs, questions }: Reading): boolean {
  const isSpeed = (metric: string, tokens: boolean): boolean =>
    metric === "load_s" ||
    metric === "bandwidth_gbs" ||
    (isMetric(metric) && METRICS[metric].workload !== "any" && (metric !== "e2e_s" || tokens));
  const hasSpeed = runs.some(({ model, points }) =>
    points.some((point) =>
      point.measurements.some(({ metric }) => isSpeed(metric, (model ?? point.output_tokens) !== null)),
    ),
  );
  const asksOfSpeed = questions.some(({ answers }) =>
    answers.some(({ role }) => role.as === "metric" && isSpeed(role.metric, false)),
  );
  return formats.every((format) => format === "inferred") && !hasSpeed && !asksOfSpeed;
}

/** A project file's mapping applies to the files of its shape or, written by hand without one, wherever its fields occur. */
function mappingChoice({ mapping, remembered }: SourceFile, { mappings }: Rules): MappingChoice {
  const anywhere = mappings.filter((one) => !hasShape(one)).map(({ fields }) => fields);
  return {
    mapping:
      mapping ?? (anywhere.length > 0 ? { version: 1, shape: "", fields: Object.assign({}, ...anywhere) } : null),
    remembered: [...mappings.filter(hasShape), ...remembered],
  };
}

/** A reader's own bug costs this file, not the good ones sent with it. */
function faultOf(error: unknown): ReadError {
  if (isRefusal(error)) throw error;
  if (error instanceof ReadError) return error;
  console.error(error);
  return new ReaderBug(`Inferboard failed while reading it (${String(error)}). That is a bug, not a fault of the file`);
}

function withoutResult(document: Document, error: ReadError, text: string): Document {
  const isDamaged =
    !(error instanceof NoResultError) && (error instanceof LimitError || text === "" || SPEAKS_OF_SPEED.test(text));
  const isText = text !== "" && !(error instanceof NoResultError && error.kind === "side file");
  const crash = isText && !(error instanceof LimitError) ? crashIn(text, document.member) : null;
  const description = isText && (crash || !isDamaged) ? describe(text) : null;
  if (crash) return { ...document, kind: "result", reading: crash, description };
  if (description) return { ...document, kind: "sidecar", description, error };
  const kind = isDamaged || document.outright ? "refused" : "passed_over";
  return { ...document, kind, error, detail: error instanceof NoResultError ? error.kind : "text" };
}

function readContent(
  document: Document,
  content: Part[] | ReadError,
  rules: Rules,
  wanted: boolean,
  source: Source,
): Document {
  if (!Array.isArray(content)) return withoutResult(document, content, "");
  const text = textOf(content);
  if (!wanted) {
    const description = describe(text);
    return description
      ? { ...document, kind: "sidecar", description }
      : { ...document, kind: "left_out", detail: `not included by ${PROJECT_FILE}` };
  }
  try {
    const reading = readParts(content, mappingChoice(document.file, rules));
    const { mapping } = document.file;
    // A file stays under the shape that it was first matched to, so that later changes of that mapping reach it.
    if (reading.mapping && mapping?.shape && document.file.mapped) reading.mapping.shape = mapping.shape;
    // A mapping for a folder or an archive is meant for some of its files only.
    if (!document.outright) reading.warnings = reading.warnings.filter(({ code }) => code !== "mapping-mismatch");
    if (!document.outright && source.takesNames && isTelemetry(reading))
      throw new NoResultError("telemetry file", "The file holds no speed of a language model");
    // What a log or a report says above its table counts as a sidecar of its own.
    const isReport = !document.outright && !/^\s*[[{]\s*["{[]/.test(text) && reading.runs.length > 0;
    return {
      ...document,
      kind: "result",
      reading,
      description: isReport ? describe(text, true) : null,
      isProse: isReport && isWriteUp(text),
    };
  } catch (error) {
    return withoutResult(document, faultOf(error), text);
  }
}

/** A file over the limit is only looked at: weights and videos lie in results folders too. */
function bytesWithinLimit(file: SourceFile, outright: boolean): Uint8Array {
  const bytes = file.bytes();
  if (file.size <= LIMITS.file_bytes) return bytes;
  if (!outright && !isContainer(bytes) && !SPEAKS_OF_SPEED.test(textIn(bytes.subarray(0, SNIFFED_BYTES))))
    throw new NoResultError("large file", "The file is no result");
  throw tooLarge();
}

/** Reads a file, or each member of an archive, by itself. */
export async function openFile(
  file: SourceFile,
  source: Source,
  rules: Rules,
  hasProject: boolean,
): Promise<Document[]> {
  const blank = (path: string, outright: boolean, root = source.folder ? [source.folder] : []): Document => ({
    ...{ file, path, member: null, root, outright, kind: "passed_over", detail: null, error: null },
    ...{ reading: null, description: null, said: { hints: [], corrections: [] }, copyOf: new Set() },
  });
  const leftOut = (document: Document, own: Rules, path: string): Document | null => {
    if (source.removed.some((place) => isWithin(document.path, place)))
      return { ...document, kind: "left_out", detail: "removed" };
    if (path === PROJECT_FILE) return { ...document, kind: "sidecar", detail: "project file" };
    return own.excludes(path) ? { ...document, kind: "left_out", detail: `excluded by ${PROJECT_FILE}` } : null;
  };
  const whole = blank(file.path, source.folder === null && !file.path.includes("/"));
  const skipped = leftOut(whole, rules, file.path);
  if (skipped) return [skipped];
  try {
    const kind = whole.outright ? null : unopenedKind(file.path);
    if (kind) throw new NoResultError(kind, "The file is no result");
    const unpacked = await unpack(bytesWithinLimit(file, whole.outright));
    // An archive that is sent by itself is the root.
    const isRoot = whole.outright && !hasProject && unpacked.members[0]?.path !== "";
    const own = isRoot ? rulesOf(projectInArchive(unpacked) ?? {}, source.patterns) : rules;
    return unpacked.members.map(({ path: written, content }) => {
      const inner = publicMemberPath(written);
      const placed = inner
        ? blank(`${file.path}/${inner}`, whole.outright && unpacked.members.length === 1, [
            ...whole.root,
            ...unpacked.root.map(publicMemberPath),
          ])
        : whole;
      const path = isRoot ? inner : placed.path;
      const member = inner && Array.isArray(content) ? (content[0]?.member ?? null) : null;
      const document = { ...placed, member, said: own.statementsFor(path) };
      return leftOut(document, own, path) ?? readContent(document, content, own, own.includes(path), source);
    });
  } catch (error) {
    return [withoutResult(whole, faultOf(error), "")];
  }
}
