import type { Role } from "@/lib/results/mapping";
import { classOf } from "@/lib/workload/workload";
import type { Facts } from "../conditions/conditions";
import { isLabel, variantIn } from "../conditions/labels";
import { looksLikeModel, readLabel } from "../names/label";
import { wordsOf } from "../names/words";
import { type Entry, isFilled, type Leaf } from "../tree/tree";
import { ALLOCATION_NAMES, BOOKKEEPING, PROMPT_NAMES } from "../vocabulary/conditions";
import { CONFIGURATION } from "../vocabulary/figures";
import { COMPUTE_BACKEND, DATE_OR_ID, SENTENCE, STATED_LOAD, TRUE_WORDS, WORKLOAD_WORDS } from "../vocabulary/values";
import { conditionRole, type Field, type Inquiry, leafAt } from "./inquiry";
import { hintOf, isForeign, mostly, ownName, textsOf } from "./named-conditions";
import { namesPrompts } from "./prompt-labels";
import { numbersStreams } from "./streams";

const MOST_RECORDS = 1500;
const MOST_CANDIDATES = 60;
const LONGEST_VALUE = 80;
const LONGEST_LABEL = 120;
const TELLING_FACTS = [
  "model",
  "quant",
  "host",
  "hardware",
  "engine",
  "engine_version",
  "device_count",
  "settings",
  "depth",
  "rate",
  "cacheHit",
] as const;

interface Result {
  entry: Entry;
  facts: Facts;
  /** Equal for records that would be taken for repeats of one measurement. */
  identity: string;
}

function lengthClass({ input }: Facts): number | null {
  return classOf(input || null);
}

/** An output's length is part of the workload only where someone fixed it. */
function chosenLength(tokens: number | undefined): number | null {
  return tokens && (tokens === 1 || tokens % 32 === 0 || tokens % 100 === 0) ? tokens : null;
}

/** One result for each speed or latency of the file's first and last records. */
function resultsOf(inquiry: Inquiry): Result[] {
  const scope = inquiry.scope();
  const holders = inquiry.tree.entries.filter((entry) => inquiry.layout.holdsResults(entry));
  const sample =
    holders.length > MOST_RECORDS
      ? holders.filter((_, index) => index % Math.ceil(holders.length / MOST_RECORDS) === 0 || index < MOST_RECORDS / 3)
      : holders;
  return sample.flatMap((entry) => {
    const isFigure = (leaf: Leaf): boolean =>
      isFilled(leaf) &&
      (inquiry.verdicts.get(leaf.slot)?.role === null || /_(tps|s)$/.test(inquiry.metricOf(leaf.slot) ?? ""));
    const metrics = new Set(entry.leaves.filter(isFigure).map(({ slot }) => inquiry.metricOf(slot)));
    if (metrics.size === 0) return [];
    const { facts } = scope.of(entry);
    const setup = JSON.stringify([
      ...TELLING_FACTS.map((name) => facts[name]),
      facts.concurrency ?? 1,
      facts.phase ?? "warm",
      lengthClass(facts),
      chosenLength(facts.output),
    ]);
    return [...metrics].map((metric) => ({ entry, facts, identity: `${metric} ${setup}` }));
  });
}

/** A column that is either ticked or empty: there, an empty cell says "off". */
function isSwitch(field: Field): boolean {
  const isTicked = (text: string): boolean => TRUE_WORDS.test(text.toLowerCase());
  return field.sample.length > 0 && textsOf(field).every(isTicked) && !field.slot.leaves.every(isFilled);
}

/** Whether records that would otherwise be one measurement differ in this field. */
function separates(field: Field, results: Result[]): boolean {
  const seen = new Map<string, string>();
  const blank = isSwitch(field) ? "" : null;
  return results.some(({ entry, facts, identity }) => {
    const leaf = leafAt(field, entry);
    const value = leaf ? (leaf.value ?? blank) : null;
    if (value === null && field.slot.kind !== "section") return false;
    const text = isLabel(field) && !field.isNumeric ? variantIn(String(value ?? ""), facts) : String(value);
    // Tables of different layouts have different titles without being different setups.
    const id = field.slot.kind === "heading" ? `${identity} ${entry.leaves.map(({ slot }) => slot.pattern)}` : identity;
    const before = seen.get(id) ?? text;
    seen.set(id, before);
    return before !== text;
  });
}

/** A context that is sized to fit each prompt is part of the workload, and as a setting would split its curve. */
function followsPrompt(field: Field, results: Result[]): boolean {
  const fits = ({ entry, facts }: Result): boolean => {
    const ratio = (leafAt(field, entry)?.amount?.number ?? 0) / (facts.input ?? 0);
    return ratio >= 0.4 && ratio <= 2.5;
  };
  return (
    new Set(results.map(({ facts }) => lengthClass(facts))).size > 1 && results.filter(fits).length > results.length / 2
  );
}

/** Scripts write what they set before what they measured. */
function precedesFigures(inquiry: Inquiry, field: Field): boolean {
  return field.sample.every((leaf) => {
    const first = leaf.entry.leaves.find(
      (other) =>
        other === leaf || inquiry.metricOf(other.slot) !== null || inquiry.verdicts.get(other.slot)?.role === null,
    );
    return first === leaf;
  });
}

function namesRepeat(text: string): boolean {
  const { phase, model, variant } = readLabel(text);
  return (
    phase !== undefined ||
    model !== undefined ||
    (variant === "" && !COMPUTE_BACKEND.test(text)) ||
    /^(first|second|third|last|\w)$/i.test(text)
  );
}

function couldBeKnob(inquiry: Inquiry, field: Field): boolean {
  const name = ownName(field);
  const texts = textsOf(field);
  if (ALLOCATION_NAMES.test(name) || (/^maybe_/.test(hintOf(field)?.hint ?? "") && name !== "n")) return true;
  // Runs are numbered or dated. One that is called "CPU" was set up differently.
  if (name === "run" && texts.every((text) => /^\D+$/.test(text) && !namesRepeat(text))) return true;
  if (
    BOOKKEEPING.test(name) ||
    numbersStreams(field) ||
    PROMPT_NAMES.test(name) ||
    field.sense.notMeasured ||
    field.sense.quantity ||
    field.sense.stat ||
    name === "n"
  )
    return false;
  if (
    field.sample.some((leaf) => leaf.list) ||
    texts.some(
      (text) =>
        text.length > LONGEST_VALUE ||
        SENTENCE.test(text) ||
        /\.(jsonl?|csv|log)$/.test(text) ||
        text.replace(DATE_OR_ID, "") !== text,
    )
  )
    return false;
  if (
    texts.every((text) =>
      wordsOf(text).every((word) => WORKLOAD_WORDS.has(word) || /^(in|out)(put)?$|^(prompt|context)$/.test(word)),
    )
  )
    return false;
  const isConfigured = field.sense.context.some((parent) => CONFIGURATION.test(parent));
  const repeats = new Set(texts).size <= texts.length / 2;
  if (!field.isNumeric)
    return isConfigured || precedesFigures(inquiry, field) || (repeats && typeof field.sample[0]?.value === "string");
  const isChosen = field.numbers.every((number) => Number(number.toPrecision(2)) === number || number % 32 === 0);
  const sorted = [...new Set(field.numbers)].sort((a, b) => a - b);
  // Trials are not numbered "off, 1, 2".
  const isCounter =
    !texts.some((text) => /^(off|no|baseline)$/i.test(text)) &&
    sorted.length > 4 &&
    sorted.every((number, index) => number === index + (sorted[0] ?? 0));
  return isChosen && !isCounter && (isConfigured || precedesFigures(inquiry, field));
}

/** `98/100` counts what succeeded, where `1024/1024` gives two lengths. */
function isTally(text: string): boolean {
  const [, part = Number.NaN, all = Number.NaN] = /^(\d+) ?\/ ?(\d+)$/.exec(text)?.map(Number) ?? [];
  return part <= all && all % 128 !== 0;
}

function isFreeText(inquiry: Inquiry, field: Field): boolean {
  if (field.isNumeric || isForeign(field, inquiry) || field.sample.some((leaf) => typeof leaf.value !== "string"))
    return false;
  const isSelfEvident = (text: string): boolean => {
    const { workload, model, variant } = readLabel(text);
    return (workload !== null || model !== undefined) && variant === "";
  };
  if (isLabel(field)) return mostly(field, (text) => text.length <= LONGEST_LABEL);
  if (textsOf(field).every(isTally)) return false;
  const isAboutLoad = (text: string): boolean => text.length <= LONGEST_LABEL && STATED_LOAD.test(text);
  if (!PROMPT_NAMES.test(ownName(field)) && mostly(field, isAboutLoad)) return true;
  return (
    !BOOKKEEPING.test(ownName(field)) &&
    textsOf(field).every((text) => text.length <= LONGEST_VALUE) &&
    mostly(field, isSelfEvident)
  );
}

function namesOnlyModels(field: Field): boolean {
  const labels = textsOf(field)
    .map(readLabel)
    .filter(({ model }) => model);
  const isPlain = labels.every(
    ({ variant, engine, hardware, workload }) => !variant && !engine && !hardware && !workload,
  );
  return field.varies && field.slot.kind !== "heading" && labels.length > field.sample.length / 2 && isPlain;
}

/** Settles, and returns, the fields of free text that may mention a model, a machine or a workload. */
export function settleLabels(inquiry: Inquiry): Field[] {
  const labels = inquiry.unsettled().filter((field) => field.sample.length > 0 && isFreeText(inquiry, field));
  const role: Role = { as: "condition", condition: "label", provisional: true };
  for (const field of labels)
    inquiry.settle(field, role, "A label: any model, machine or length that it mentions is taken.");
  const models = inquiry.withCondition("model").length > 0 ? undefined : labels.find(namesOnlyModels);
  // As the model's own field it also serves the models whose names are not recognised.
  if (models) inquiry.settle(models, conditionRole("model"), "Its values name models.");
  return labels.filter((field) => field !== models);
}

/** Makes a setting of whatever tells otherwise equal records apart. */
export function settleVariants(inquiry: Inquiry, labels: Field[]): void {
  const knobs = inquiry
    .unsettled()
    .filter(
      (field) =>
        (field.varies || isSwitch(field)) &&
        field.slot.kind === "value" &&
        !isForeign(field, inquiry) &&
        couldBeKnob(inquiry, field),
    );
  const isProse = (text: string): boolean => SENTENCE.test(text) && !looksLikeModel(text);
  const mayName = (field: Field): boolean =>
    (field.varies || field.slot.kind === "section") &&
    !namesPrompts(inquiry, field) &&
    (field.slot.kind === "heading" || !mostly(field, isProse)) &&
    textsOf(field).some(
      (text) => readLabel(text).variant || readLabel(text).model || readLabel(text).quant || readLabel(text).engine,
    );
  const candidates = [...knobs, ...labels.filter(mayName)].slice(0, MOST_CANDIDATES);
  let results = candidates.length > 0 ? resultsOf(inquiry) : [];
  for (const field of candidates) {
    if (!separates(field, results) || followsPrompt(field, results)) continue;
    inquiry.settle(field, { as: "setting" }, "Records that are otherwise alike differ in it.");
    results = resultsOf(inquiry);
  }
}
