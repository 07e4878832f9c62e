import { sum } from "simple-statistics";
import type { Condition } from "@/lib/workload/conditions";
import { type Field, isCentre, isRound, says } from "../fields/field";
import { errorOf, numberOf, type Observation, trendAlong, typical } from "../fields/observation";
import type { KnownFile } from "../resolve/known-file";
import type { Leaf } from "../tree/tree";
import { FACTOR, LENGTH, TOLERANCE } from "../vocabulary/thresholds";
import { responseTo } from "./load";
import { isForeign } from "./names";
import type { Rule } from "./rule";

const OPEN_HINTS = new Set(["maybe_concurrency", "maybe_context", "bare_tokens", "total_tokens"]);

/** The side of a request that a count of tokens is of, if it may be one request's. */
function sideOf(field: Field, file: KnownFile): "input" | "output" | null {
  const hint = isForeign(field, file) ? undefined : field.hint?.hint;
  if (hint !== "bare_tokens") return hint === "input_tokens" ? "input" : hint === "output_tokens" ? "output" : null;
  const isOnlyPrompts = file.figures.every(({ subject }) => subject === "prefill" || subject === "ttft");
  return field.subject === "prefill" || field.subject === "embed" || isOnlyPrompts ? "input" : "output";
}

function addsUpRecords({ sample }: Field): boolean {
  const adds = ({ entry, key, amount }: Leaf): boolean => {
    const parts = entry.children.flatMap(({ leaves }) => leaves.find((leaf) => leaf.key === key)?.amount?.number ?? []);
    return parts.length > 1 && !parts.includes(0) && sum(parts) === amount?.number;
  };
  const parents = sample.filter(({ entry }) => entry.children.length > 1).slice(0, 8);
  return parents.length > 0 && parents.every(adds);
}

function isSummed(field: Field, side: "input" | "output", records: Observation[], file: KnownFile): boolean {
  if (field.stat !== null || field.isList) return false;
  const ofMany = records.filter(({ users, requests }) => users > 1 || requests > 1);
  const perStream = records.map((record) => ({ ...record, value: record.value / record.users }));
  const growsInStep =
    ofMany.some(({ value }) => !records.some((other) => other.users === 1 && other.value === value)) &&
    trendAlong(records, ({ users }) => users).last > FACTOR.wellAbove &&
    errorOf(trendAlong(perStream, ({ users }) => users).last, 1) < Math.log(FACTOR.wellAbove);
  const limits =
    side === "output"
      ? file.having("nominal_output_tokens").flatMap(({ numbers }) => numbers.filter((limit) => limit > 0))
      : [];
  const isOverLimit =
    limits.length > 0
      ? ofMany.some(({ value }) => value > FACTOR.wellAbove * Math.max(...limits))
      : side === "output" &&
        ofMany.some(({ value }) => value > LENGTH.longReply) &&
        ofMany.every(({ value, requests }) => value >= LENGTH.shortReply * requests);
  // Over the test's duration, a sum gives the throughput of all streams.
  const error = typical(ofMany, (record) => {
    const speeds = file.beside(
      record,
      (other) =>
        other.quantity === "rate" &&
        isCentre(other) &&
        other.scope !== "stream" &&
        (other.subject === "prefill") === (side === "input"),
    );
    return errorOf(
      record.value / (record.duration || (side === "input" ? record.total_output_tokens / record.sum : NaN)),
      ...speeds.map(numberOf),
    );
  });
  const isWholeBatch =
    error < TOLERANCE.averaged &&
    !(
      typical(ofMany, (record) =>
        errorOf(record.sum * record.duration, record.value * (record.requests || record.users)),
      ) < TOLERANCE.summed
    );
  const isMean = (other: Field): boolean => other.stat === "mean" && sideOf(other, file) === side;
  const isAboveMean =
    typical(records, (record) => record.value / numberOf(file.beside(record, isMean)[0])) > FACTOR.wellAbove;
  // A suite that adds up its replies adds up its prompts too.
  const isOfSuite =
    side === "input" &&
    !field.numbers.every(isRound) &&
    ofMany.some(
      (record) =>
        !record.isUnderLoad &&
        file.beside(
          record,
          (other) => other.hint?.hint === "output_tokens" && file.meaningOf(other) === "total_output_tokens",
        ).length > 0,
    );
  return isAboveMean || isOfSuite || growsInStep || isOverLimit || isWholeBatch || addsUpRecords(field);
}

/** How many tokens went in and came out. */
export const LENGTH_RULES: Rule[] = [
  {
    name: "named-count",
    reason: "Its name says what it counts.",
    evidence: "stated",
    looksAt: ["number"],
    propose: (field, _, file) => {
      const { hint, slot } = field;
      // Beside a `b`, `c` is the third term of something.
      const isTerm =
        field.key === "c" &&
        file.tree.slots.has(`${slot.pattern.slice(0, -1)}b`) &&
        !file.figures.some((figure) => figure.context.join() === field.context.join());
      return hint && !OPEN_HINTS.has(hint.hint) && !isForeign(field, file) && !isTerm && (hint.hint as Condition);
    },
  },
  {
    name: "bare-count",
    reason: "A bare count of tokens is of those generated, unless only the prompt was timed.",
    evidence: "stated",
    looksAt: ["number"],
    propose: (field, _, file) => {
      const side = field.hint?.hint === "bare_tokens" && sideOf(field, file);
      return side && (side === "input" || Math.min(...field.numbers) <= LENGTH.longestReply) && `${side}_tokens`;
    },
  },
  {
    name: "total-count",
    reason: "A total of tokens may include the prompt's, unless the speed beside it shows that it does not.",
    evidence: "stated",
    looksAt: ["number"],
    propose: (field, records, file) => {
      if (field.hint?.hint !== "total_tokens" || isForeign(field, file)) return null;
      const isCounted = ({ hint }: Field): boolean =>
        ["output_tokens", "total_output_tokens", "bare_tokens"].includes(hint?.hint ?? "");
      const isOfMany =
        records.some(({ requests, users }) => (requests || users) > 1) &&
        field.scope !== "stream" &&
        field.stat === null;
      const limit = Math.max(...file.having("nominal_output_tokens").flatMap(({ numbers }) => numbers));
      const isOverLimit =
        limit > 0 && records.some(({ value, requests, users }) => value > limit * (requests || users || 1));
      if (isOverLimit || records.some((record) => file.beside(record, isCounted).length > 0)) return "ignore";
      if (isOfMany) return "total_output_tokens";
      if (file.having("input_tokens").length > 0) return null;
      const hasSpeed = file.figures.some(
        ({ quantity, subject }) => quantity === "rate" || subject === "ttft" || subject === "tpot" || subject === "itl",
      );
      return hasSpeed ? "output_tokens" : ["output_tokens", "ignore"];
    },
  },
  {
    name: "summed-count",
    reason: "It grows with the streams, exceeds one reply's limit or adds up the records, so it is of all requests.",
    evidence: "proven",
    looksAt: ["number"],
    propose: (field, records, file) => {
      const side = sideOf(field, file);
      return side && isSummed(field, side, records, file) && `total_${side}_tokens`;
    },
  },
  {
    name: "leaves-out-reasoning",
    reason: "It is below the count of reasoning tokens, so it may be the answer's alone.",
    evidence: "proven",
    looksAt: ["number"],
    propose: (field, records) =>
      field.hint?.hint === "output_tokens" &&
      records.filter(({ value, reasoning_tokens }) => reasoning_tokens > FACTOR.wellAbove * value).length >
        records.length / 10 &&
      "ignore",
  },
  {
    name: "filled-context",
    reason: "The wait grows with it, or its values are counts, so it is the prompt's length and not a buffer's size.",
    evidence: "proven",
    looksAt: ["number"],
    propose: (field, _, file) => {
      if (field.hint?.hint !== "maybe_context" || isForeign(field, file)) return null;
      if (!field.varies) return says(field, "sequence") && "nominal_input_tokens";
      const wait = responseTo(
        field,
        file,
        ({ subject, quantity }) => subject === "ttft" || (subject === "prefill" && quantity === "time"),
      );
      const isCounted = field.numbers.some((number) => number === 0 || (number % 64 !== 0 && number % 100 !== 0));
      if (isCounted || wait > FACTOR.wellAbove) return "nominal_input_tokens";
      if (wait > 0) return null;
      const speed = responseTo(field, file, ({ quantity }) => quantity === "rate");
      return (
        (errorOf(speed, 1) > TOLERANCE.summed / 2 || field.name === "context") && speed > 0 && "nominal_input_tokens"
      );
    },
  },
  {
    name: "other-depth",
    reason: "A depth that the counted prompt comes close to is the length asked for, and a tiny one is a draft's.",
    evidence: "proven",
    looksAt: ["number"],
    propose: (field, records) => {
      if (field.hint?.hint !== "depth_tokens" || !field.name.includes("depth") || records.length === 0) return null;
      if (field.numbers.every((depth) => depth <= LENGTH.deepestDraft)) return "setting";
      const isPrompt =
        records.some(({ input }) => input % 64 > 0) &&
        typical(records, ({ value, input }) => errorOf(value, input)) < Math.log(FACTOR.noise);
      return isPrompt && "nominal_input_tokens";
    },
  },
  {
    name: "context-steps",
    reason: "The context grows while the tokens read at each step do not, so those come on top of a filled cache.",
    evidence: "proven",
    looksAt: ["number"],
    propose: (field, records) =>
      field.name === "context tokens" &&
      records.some(({ value, input }) => value === input) &&
      records.some(({ value, input }) => value >= FACTOR.farApart * input) &&
      records.every(({ value, input }) => input % 64 === 0 && input <= value) &&
      "depth_tokens",
  },
];
