import { type Field, isCentre, isUnder, says } from "../fields/field";
import { errorOf, numberOf, type Observation, typical } from "../fields/observation";
import { figureName } from "../fields/statistics";
import { hasLooseNumber } from "../names/parse-name";
import type { KnownFile } from "../resolve/known-file";
import type { Meaning } from "../resolve/verdict";
import { CUES } from "../vocabulary/cues";
import { FACTOR, SPEED, TOLERANCE } from "../vocabulary/thresholds";
import { CHUNK } from "../vocabulary/values";
import type { Rule } from "./rule";
import { isOfGeneration } from "./speed-formulas";

function hasBeside(records: Observation[], file: KnownFile, test: (field: Field) => boolean): boolean {
  return records.some((record) => file.beside(record, test).length > 0);
}

function speedsBeside(record: Observation, file: KnownFile): number[] {
  return file
    .beside(
      record,
      (other) =>
        isOfGeneration(other) &&
        isCentre(other) &&
        other.scope !== "all" &&
        (says(other, "tokens") || other.subject !== null),
    )
    .map(numberOf);
}

/** Words that nothing explains name some other step, unless they name a group of requests or a variant with a speed. */
function isOfOtherStep(field: Field, records: Observation[], file: KnownFile): boolean {
  const { unknown, subject } = field;
  if (subject === "ttft" || subject === "itl") return hasLooseNumber(field);
  if (subject === "tpot") return hasLooseNumber(field) || says(field, "ofPrompt") || isUnder(field, "prefill");
  if (subject === "load") return says(field, "notLoading");
  const isVariant = file.figures.some((other) => other.quantity === "rate" && other.unknown.join() === unknown.join());
  const givesSpeed =
    typical(records, (record) =>
      errorOf(record.countedOutput / (record.value * (file.secondsPerUnit(field) || 1)), ...speedsBeside(record, file)),
    ) < TOLERANCE.exact;
  const isNews =
    !givesSpeed &&
    !unknown.every((word) => CUES.wholeTest.test(word)) &&
    subject !== "e2e" &&
    !(isVariant && says(field, "latency"));
  return (
    isNews ||
    (!says(field, "oneRequest") && (field.phase === "cold" || (isUnder(field, "description") && !field.varies)))
  );
}

/** `wall_s`, `elapsed` and `total` are one request's time in one file and a whole test's in the next. */
function isOpen(field: Field): boolean {
  return (
    (field.subject === null || field.subject === "whole") && !says(field, "oneRequest") && !says(field, "wholeTest")
  );
}

function timesByName(field: Field, records: Observation[], file: KnownFile): Meaning[] {
  const { subject } = field;
  if (subject === "itl") {
    // Beside the gap between chunks, the gap between tokens is the time per token.
    const isOfChunks = (other: Field): boolean => other.subject === "itl" && CHUNK.test(other.slot.pattern);
    return !isOfChunks(field) &&
      file.figures.some(isOfChunks) &&
      !file.figures.some((other) => other.subject === "tpot")
      ? ["tpot_s"]
      : ["itl_s"];
  }
  if (subject === "ttft" || subject === "tpot" || subject === "load") return [`${subject}_s`];
  if (subject === "prefill") return ["prefill_time"];
  const isPrefill = (other: Field): boolean => other.quantity === "time" && other.subject === "prefill";
  if (
    subject === "decode" ||
    (subject === "output" &&
      hasBeside(records, file, isPrefill) &&
      hasBeside(records, file, (other) => other.subject === "whole"))
  ) {
    const isPart = hasBeside(records, file, (other) =>
      other.quantity === "rate"
        ? other.subject === "decode"
        : other.quantity === "time" &&
          (other.subject === "prefill" ||
            other.subject === "whole" ||
            other.subject === "e2e" ||
            says(other, "latency")),
    );
    const isPhase = isPart || says(field, "decodePhase") || isUnder(field, "decodePhase");
    const isTooShort =
      typical(records, ({ value, countedOutput }) => countedOutput / (value * file.secondsPerUnit(field))) >
      SPEED.fastestStream / 5;
    if (isTooShort || (says(field, "latency") && !records.some(({ countedOutput }) => countedOutput)))
      return ["tpot_s", "decode_time", "e2e_s"];
    return isPhase ? ["decode_time"] : ["e2e_s", "decode_time"];
  }
  if (isOpen(field)) return ["e2e_s", "duration"];
  const isOfAll =
    (subject === "whole" || says(field, "wholeTest")) &&
    field.stat === null &&
    (records.some((record) => record.total_output_tokens > 0 && !(record.input > 0)) ||
      hasBeside(records, file, (other) => says(other, "latency") && other.subject === null && other.stat !== null));
  return isOfAll || (says(field, "wholeTest") && !says(field, "oneRequest")) ? ["duration"] : ["e2e_s"];
}

/** How many times as long it is as one request of the record's tokens takes. */
function inRequests(field: Field, records: Observation[], file: KnownFile): number {
  return typical(records, (record) => {
    const { value, countedOutput, input, ttft, isUnderLoad } = record;
    const seconds = value * file.secondsPerUnit(field);
    const ratios = speedsBeside(record, file).flatMap((speed) => [
      seconds / ((ttft || 0) + countedOutput / speed),
      (seconds * speed) / (countedOutput + input),
    ]);
    return isUnderLoad ? NaN : (ratios.find((ratio) => errorOf(ratio, 1) < TOLERANCE.averaged) ?? ratios[0] ?? NaN);
  });
}

/** Whether the record shows that it is of one request, of several, or neither. */
function requestsTimed(field: Field, records: Observation[], file: KnownFile): "one" | "several" | null {
  const has = (test: (other: Field) => boolean): boolean => hasBeside(records, file, test);
  const isSingle = field.stat === null && !field.isList;
  const isOfMany = records.some(({ requests, total_output_tokens }) => requests > 1 || total_output_tokens > 0);
  const hasStatistics = has(
    (other) =>
      other.stat !== null &&
      other.subject !== "itl" &&
      other.subject !== "tpot" &&
      (other.quantity === "rate" || other.quantity === "time" || (says(other, "tokens") && isCentre(other))),
  );
  const hasWait = has(({ subject }) => subject === "ttft" || subject === "tpot");
  const hasTokens = records.some(({ input, output }) => input > 0 || output > 0);
  const ratio = inRequests(field, records, file);
  const isTail = (other: Field): boolean => figureName(other) === figureName(field) && /^p9/.test(other.stat ?? "");
  if (field.scope === "stream" || (field.stat && has(isTail)) || (field.stat?.startsWith("p") && !field.subject))
    return "one";
  const isOfRequest = (other: Field): boolean => other.quantity === "time" && says(other, "oneRequest");
  if (isSingle && (has(({ quantity }) => quantity === "request_rate") || (isOfMany && has(isOfRequest))))
    return "several";
  if (records.some(({ isUnderLoad }) => isUnderLoad)) {
    if (isOfMany || hasStatistics || has(({ scope }) => scope === "all")) return "several";
    // Several records of one level may be its requests or its repeats.
    const isOnePerLevel =
      new Set(records.map(({ setup, users, input, output }) => `${setup} ${users} ${input} ${output}`)).size ===
      records.length;
    return hasWait ? "one" : isOnePerLevel || has((other) => says(other, "throughput")) ? "several" : null;
  }
  if (ratio < FACTOR.noise) return "one";
  const isOverRecords = records.some(
    ({ leaf }) =>
      leaf.entry.children.filter((entry) => entry.kind === "item" && file.layout.holdsResults(entry)).length > 1,
  );
  if ((isSingle && (isOfMany || hasStatistics || isOverRecords)) || (ratio > FACTOR.wellAbove && hasWait))
    return "several";
  const hasPhases = has(
    ({ subject, quantity }) => subject === "prefill" && (quantity === "time" || says(field, "total")),
  );
  return hasWait || hasTokens || hasPhases || (!isSingle && !isOfMany) ? "one" : null;
}

/** What a duration is the duration of. */
export const TIME_RULES: Rule[] = [
  {
    name: "named-time",
    reason: "Its name says what was timed.",
    evidence: "stated",
    looksAt: ["time"],
    propose: (field, records, file) =>
      isOfOtherStep(field, records, file) ? "ignore" : timesByName(field, records, file),
  },
  {
    name: "time-of-one-request",
    reason: "It stands beside one request's tokens or wait.",
    evidence: "stated",
    looksAt: ["time"],
    propose: (field, records, file) => isOpen(field) && requestsTimed(field, records, file) === "one" && "e2e_s",
  },
  {
    name: "time-of-whole-test",
    reason: "It stands beside the figures of several requests.",
    evidence: "stated",
    looksAt: ["time"],
    propose: (field, records, file) => isOpen(field) && requestsTimed(field, records, file) === "several" && "duration",
  },
  {
    name: "time-of-one-token",
    reason: "It is one token's time at the speed beside it.",
    evidence: "proven",
    looksAt: ["time"],
    propose: (field, records, file) =>
      (field.subject === "decode" || (field.subject === null && says(field, "latency"))) &&
      typical(records, (record) =>
        record.output < 2
          ? NaN
          : errorOf(1 / (record.value * file.secondsPerUnit(field)), ...speedsBeside(record, file)),
      ) <
        TOLERANCE.summed / 2 &&
      "tpot_s",
  },
  {
    name: "usual-time",
    reason: "Its name does not say whether one request, a part of one or the whole test was timed.",
    evidence: "guessed",
    looksAt: ["time"],
    propose: (field, records, file) => {
      const options = timesByName(field, records, file);
      // Whole seconds with no request's tokens beside them are mostly how long a tool ran.
      return isOpen(field) && field.stat === null && field.numbers.every(Number.isInteger) && field.unit === "s"
        ? options.toReversed()
        : options;
    },
  },
];
