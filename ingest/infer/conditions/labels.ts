import { evenlyTaken, lettersAndDigits } from "@/lib/util/collections";
import { takeQuant } from "../../identify/quant";
import { type Label, readLabel } from "../names/label";
import { nameOf } from "../names/words";
import type { Leaf, Slot } from "../tree/tree";
import { LABEL_NAMES } from "../vocabulary/conditions";
import { CUES } from "../vocabulary/cues";
import { FIRST_QUESTION, LETTER_AND_NUMBER, MODEL_SIZE, STATED_LOAD } from "../vocabulary/values";
import type { Conditions, RecordState } from "./conditions";

const PEEK = 30;
/** The names that a label can mention. */
export const MENTIONED = ["model", "hardware", "engine", "quant"] as const;
export type Mentioned = (typeof MENTIONED)[number];

export function isLabel(leaf: Pick<Leaf, "slot">): boolean {
  const key = leaf.slot.keys.at(-1) ?? "";
  return leaf.slot.kind !== "value" || LABEL_NAMES.test(nameOf(key.replace(/ \(.*\)$/, "")));
}

function cachedBySlot(test: (sample: Leaf[]) => boolean): (leaf: Leaf) => boolean {
  const cache = new WeakMap<Slot, boolean>();
  return ({ slot }) => {
    if (!cache.has(slot)) cache.set(slot, test(evenlyTaken(slot.leaves, PEEK)));
    return cache.get(slot) === true;
  };
}

const statesWorkloads = cachedBySlot((sample) => {
  const states = ({ value, key }: Leaf): boolean => {
    const { input, output } = (typeof value === "string" && readLabel(value).workload) || {};
    return (Boolean(input && output) || STATED_LOAD.test(String(value))) && !CUES.flags.test(nameOf(key));
  };
  return sample.filter(states).length > sample.length / 3;
});

/**
 * Among `r1` and `s4`, `c5` is an id too, and so is `q4_math` after `q1_chat`. So is `c03`, since levels of load that are
 * padded double.
 */
export const numbersCases = cachedBySlot((sample) => {
  if (sample.some(({ value }) => FIRST_QUESTION.test(String(value)))) return true;
  const ids = sample
    .map(({ value }) => LETTER_AND_NUMBER.exec(String(value)))
    .filter((id) => id !== null && id[0] === id.input);
  return new Set(ids.map((id) => id?.[1]?.toLowerCase())).size > 1 || ids.some((id) => id?.[0].endsWith("03"));
});

/** Under any key, values such as `p512-g128` or `conc8` state a workload. One letter and a number may be anything. */
export function isLabelOrWorkload(leaf: Leaf): boolean {
  return isLabel(leaf) || statesWorkloads(leaf);
}

function contradicts(label: Partial<Label>, conditions: Conditions, name: Mentioned): boolean {
  // One name may hold another, as Q4_K_M holds Q4, but BF16 is no kind of F16.
  const squeezed = (text = ""): string => lettersAndDigits(text).replaceAll("bf16", "bfloat");
  const stated =
    name === "engine"
      ? readLabel(conditions.engine ?? "").engine
      : name === "quant"
        ? `${conditions.quant} ${conditions.model}`
        : conditions[name];
  return !squeezed(stated).includes(squeezed(label[name]));
}

/** A label fills gaps, and replaces only the names that it `outranks`. */
export function addLabel(conditions: Conditions, label: Partial<Label>, outranks: readonly Mentioned[]): void {
  for (const name of MENTIONED) {
    if (name === "quant" && conditions.isOfCache && !label.model) continue;
    // A model's name has the last word on its quant, but Q6_K spells out its Q6.
    const inModel = name === "quant" && takeQuant(conditions.model ?? "").quant;
    if (inModel && !outranks.includes(name) && label.quant?.split("_")[0] !== inModel) continue;
    if (!conditions[name] || (outranks.includes(name) && contradicts(label, conditions, name)))
      conditions[name] = label[name];
  }
  if (label.size && conditions.model && !MODEL_SIZE.test(conditions.model)) conditions.model += ` ${label.size}`;
  Object.assign(conditions, label.workload);
  if (label.workload?.output) conditions.outputIsLimit = true;
  if (label.phase) conditions.phase = label.phase;
  if (label.manyStreams) conditions.manyStreams = true;
  if (label.cacheHit) conditions.cacheHit = true;
  if (label.isOfCache) conditions.isOfCache = true;
}

/** What a label says that the names of the setup do not. */
export function variantIn(text: string, conditions: Conditions): string {
  const label = readLabel(text);
  const isOther = (name: Mentioned): boolean => contradicts(label, conditions, name);
  if (isOther("model")) return text;
  const others = (["hardware", "engine", "quant"] as const).filter(isOther).map((name) => label[name]);
  return [...others, label.variant].join(" ").trim();
}

/** A bare "6k" in a label is no prompt's length where 6,000 is the limit of the reply. */
export function repeatsLimit(label: Leaf, { conditions, counts }: RecordState): boolean {
  const { input, output } = readLabel(String(label.value)).workload ?? {};
  if (!input || output || input !== conditions.input || !/(?<![a-z\d])\d+k$/i.test(String(label.value))) return false;
  return Math.abs(input / (counts.nominal_output_tokens ?? 0) - 1) < 0.03;
}

/** "decode @8K" beside a depth of 8,192 is that depth, not a prompt on top of it. */
export function repeatsDepth(label: Leaf, { counts }: RecordState): boolean {
  const text = String(label.value);
  const { input, depth } = readLabel(text).workload ?? {};
  return input !== undefined && input === counts.depth_tokens && depth === undefined && !/pp ?\d/i.test(text);
}
