import { countOf } from "../conditions/read-conditions";
import { type Field, isCentre, isRound, isUnder, leafAt, says } from "../fields/field";
import { type Observation, trendAlong } from "../fields/observation";
import { numberHint } from "../names/hint";
import type { KnownFile } from "../resolve/known-file";
import type { Meaning } from "../resolve/verdict";
import { KEY_FILLER, KNOB_NAMES } from "../vocabulary/conditions";
import { CUES } from "../vocabulary/cues";
import { BATCH, FACTOR, LENGTH, UNIX_SECONDS } from "../vocabulary/thresholds";
import { NUMBERED_LEVEL } from "../vocabulary/values";
import { isForeign } from "./names";
import type { Rule } from "./rule";

/** How far the first figure that passes a test moves from the field's lowest value to its highest. NaN if none shows. */
export function responseTo(
  field: Field,
  file: KnownFile,
  test: (figure: Field) => boolean,
  among = file.figures,
): number {
  const levelOf = ({ leaf }: Observation): number => {
    const level = leafAt(field, leaf.entry);
    return (level && countOf(level)) ?? NaN;
  };
  const probes = among.filter((figure) => test(figure) && isCentre(figure)).slice(0, 6);
  return probes.map((probe) => trendAlong(file.recordsOf(probe), levelOf).last).find((last) => last > 0) ?? NaN;
}

/** Whether any figure speaks of several streams, as a sum or as one among them. */
export function hasSum(file: KnownFile): boolean {
  return file.figures.some(
    (figure) =>
      figure.quantity === "request_rate" ||
      (figure.quantity === "rate" &&
        (figure.scope !== null || figure.subject === "output" || says(figure, "throughput") || says(figure, "total"))),
  );
}

/** Whether a field with a better claim gives the load of the records that this one describes. */
export function isLoadStated(field: Field, file: KnownFile): boolean {
  const isBetter = (other: Field): boolean =>
    other.hint?.hint === "concurrency" ||
    (other.hint?.hint === "maybe_concurrency" &&
      other.name !== "n" &&
      other.varies &&
      !isChunkSize(other, file) &&
      (!field.varies || other.hint.rank < (field.hint?.rank ?? Infinity)));
  const loads = file.fields.filter(
    (other) => other !== field && !other.isList && isBetter(other) && !isForeign(other, file),
  );
  const isInKey = file.once("load in keys", () => file.tree.entries.some(({ stated }) => stated?.concurrency));
  return (
    isInKey ||
    loads.some(
      (load) => !field.varies || !file.holdsResults(load) || field.sample.some(({ entry }) => leafAt(load, entry)),
    )
  );
}

function isChunkSize(field: Field, file: KnownFile): boolean {
  const least = Math.min(...field.numbers);
  const isLlamaCpp = file.fields.some(({ key }) => CUES.chunking.test(key));
  return says(field, "batch") && (least > BATCH.large || (least > BATCH.small && (isLlamaCpp || !hasSum(file))));
}

function mayBeLoad(field: Field, file: KnownFile): boolean {
  return field.hint?.hint === "maybe_concurrency" && field.name !== "n" && !field.isList && !isForeign(field, file);
}

function asBatch(field: Field, file: KnownFile): Meaning[] | false {
  if (isChunkSize(field, file)) return ["setting"];
  if (isLoadStated(field, file)) return field.varies && ["setting"];
  // An offline test sets both lengths and runs its whole batch.
  const isOffline =
    says(field, "batch") &&
    file.having("input_tokens", "output_tokens").filter(({ name }) => name.includes("length")).length > 1;
  if (field.varies || field.numbers.includes(1) || hasSum(file) || isOffline) return ["concurrency"];
  return isUnder(field, "description") ? ["setting"] : ["concurrency", "setting"];
}

/** What the keys of an object are values of, by the object's name. An item of a list has none. */
function keyedBy({ slot, key, numbers }: Field): Meaning | false {
  const parent = slot.pattern.endsWith("/*/{key}")
    ? ""
    : key
        .split(" ")
        .filter((word) => !KEY_FILLER.has(word))
        .join(" ");
  const hint = numberHint(parent)?.hint;
  if (KNOB_NAMES.test(parent)) return "setting";
  if (hint === "maybe_concurrency") return Math.min(...numbers) <= BATCH.small ? "concurrency" : "setting";
  if (CUES.load.test(parent)) return "concurrency";
  if (hint === "depth_tokens" || hint === "request_rate") return hint;
  if (hint === "output_tokens" || hint === "nominal_output_tokens") return "nominal_output_tokens";
  return (
    (CUES.ofPrompt.test(parent) || parent.includes("context")) &&
    Math.max(...numbers) >= LENGTH.shortestPrompt &&
    "nominal_input_tokens"
  );
}

function onlyNumbersRecords({ sample, slot, numbers }: Field, file: KnownFile): boolean {
  const isRepeated = sample.every(({ entry, amount }) =>
    entry.leaves.some(
      (leaf) => leaf.slot !== slot && leaf.amount?.number === amount?.number && file.fieldAt(leaf).hint,
    ),
  );
  const levels = new Set(numbers).size;
  const isIndex = Math.max(...numbers) <= levels && (numbers.includes(0) || (levels > 2 && !hasSum(file)));
  return isRepeated || Math.min(...numbers) > UNIX_SECONDS[0] || isIndex;
}

function isOffered(field: Field, file: KnownFile): boolean {
  if (!field.numbers.every((rate) => rate > 0 && isRound(rate) && Number.isInteger(Number((rate * 20).toFixed(6)))))
    return false;
  const isFirst = field.sample.every(
    ({ entry }) =>
      entry.leaves.find((leaf) => file.fieldAt(leaf).quantity && !file.fieldAt(leaf).notMeasured)?.slot === field.slot,
  );
  return field.name.includes("rate") || (isFirst && !file.having("concurrency").some(({ varies }) => varies));
}

/** How many streams ran at once. */
export const LOAD_RULES: Rule[] = [
  {
    name: "batch-size",
    reason: "A batch or a number of slots is the load, unless it is a prompt's chunk or another field gives the load.",
    evidence: "stated",
    looksAt: ["number"],
    propose: (field, _, file) => mayBeLoad(field, file) && asBatch(field, file),
  },
  {
    name: "levels-of-a-sum",
    reason: "A sum over streams, or the count of their tokens, is given for each of its values.",
    evidence: "proven",
    looksAt: ["number", "text"],
    propose: (field, _, file) => {
      if (!field.varies) return null;
      const isNumbered =
        field.name === "n" || (field.slot.kind === "key" && field.texts.every((text) => NUMBERED_LEVEL.test(text)));
      if (isNumbered)
        return (
          (isUnder(field, "load") ||
            responseTo(field, file, ({ scope, quantity }) => quantity === "rate" && scope !== null) > 0) &&
          !isLoadStated(field, file) &&
          "concurrency"
        );
      if (!says(field, "threads") || isLoadStated(field, file)) return null;
      // An engine's threads leave the number of tokens alone, but each of a client's threads sends a request.
      const counts = file.fields.filter(({ hint }) => hint?.hint.endsWith("_tokens"));
      return (
        responseTo(field, file, () => true, counts) > (0.7 * Math.max(...field.numbers)) / Math.min(...field.numbers) &&
        "concurrency"
      );
    },
  },
  {
    name: "request-rate",
    reason: "A round rate of requests was offered, and any other was achieved.",
    evidence: "proven",
    looksAt: ["speed", "number"],
    propose: (field, _, file) => {
      if (!says(field, "bareRequestRate") || field.notMeasured) return null;
      const isAchieved = CUES.throughput.test(field.slot.keys.at(-1)?.toLowerCase().replace(/\W|_/g, " ") ?? "");
      if (!isAchieved && isOffered(field, file)) return "request_rate";
      if (field.hint) return field.numbers.some((rate) => Number(rate.toPrecision(3)) !== rate) && "request_rps";
      return field.quantity === "request_rate" ? "request_rps" : "ignore";
    },
  },
  {
    name: "keyed-by-level",
    reason: "The name of the object says what its numbered keys are.",
    evidence: "stated",
    looksAt: ["key"],
    propose: (field, _, file) => file.holdsResults(field) && keyedBy(field),
  },
  {
    name: "numbered-records",
    reason: "The keys only number or date the records, or repeat one of their fields.",
    evidence: "proven",
    looksAt: ["key"],
    propose: (field, _, file) => !keyedBy(field) && onlyNumbersRecords(field, file) && "ignore",
  },
  {
    name: "figures-follow-keys",
    reason: "The figures change with the keys as they do with a load or a prompt's length.",
    evidence: "proven",
    looksAt: ["key"],
    propose: (field, _, file) => {
      const [least, most] = [Math.min(...field.numbers), Math.max(...field.numbers)];
      if (keyedBy(field) || !file.holdsResults(field)) return null;
      const listed = file.fields.find(
        ({ isList, hint, numbers }) => isList && hint && field.numbers.every((key) => numbers.includes(key)),
      );
      if (listed?.hint?.hint === "concurrency") return "concurrency";
      const grows = ({ quantity, scope, subject }: Field): boolean =>
        quantity === "rate" ? scope === "all" : subject === "ttft" && least === 1;
      if (least < LENGTH.shortestPrompt)
        return most <= 2 * BATCH.large && least > 0 && responseTo(field, file, grows) > FACTOR.noise && "concurrency";
      return responseTo(field, file, ({ subject }) => subject === "ttft") > FACTOR.wellAbove && "nominal_input_tokens";
    },
  },
  {
    name: "unexplained-keys",
    reason: "The records are keyed by numbers that nothing explains.",
    evidence: "guessed",
    looksAt: ["key"],
    propose: (field, _, file) =>
      file.holdsResults(field) &&
      (Math.max(...field.numbers) > BATCH.large
        ? ["nominal_input_tokens", "nominal_output_tokens", "concurrency", "setting"]
        : ["concurrency", "nominal_input_tokens", "nominal_output_tokens", "setting"]),
  },
  {
    name: "hints-at-load",
    reason: "Its name suggests several streams at once, and no other field gives the load.",
    evidence: "guessed",
    looksAt: ["number"],
    propose: (field, _, file) => {
      const isCount =
        field.numbers.every(Number.isInteger) && field.numbers.some((number) => number > 1) && !field.isList;
      const isOpen =
        !field.hint &&
        !field.notMeasured &&
        !KNOB_NAMES.test(field.key) &&
        !says(field, "tokens") &&
        !CUES.streamIndex.test(field.key) &&
        !CUES.observedLoad.test(field.key);
      return (
        isCount &&
        isOpen &&
        CUES.load.test(field.key) &&
        file.having("request_rate").length === 0 &&
        !isForeign(field, file) &&
        !isLoadStated(field, file) && ["concurrency", "setting", "ignore"]
      );
    },
  },
];
