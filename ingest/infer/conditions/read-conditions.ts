import { median } from "simple-statistics";
import { unitFactor } from "@/lib/metrics/units";
import type { Role } from "@/lib/results/mapping";
import type { Condition } from "@/lib/workload/conditions";
import { identifyEngine } from "../../identify/engine";
import { settingsFromFlags } from "../../identify/flags";
import { takeQuant } from "../../identify/quant";
import { looksLikeModel, readLabel } from "../names/label";
import { nameOf, wordsOf } from "../names/words";
import { countIn, type Workload, workloadIn } from "../names/workload";
import type { Leaf } from "../tree/tree";
import { FLAG_NAMES, NAMES_WHOLE_SETUP } from "../vocabulary/conditions";
import { PHASE_WORDS } from "../vocabulary/figures";
import { FAILURE, NO_ERROR, NUMBERED_LEVEL, SENTENCE, TRUE_WORDS } from "../vocabulary/values";
import { type Facts, NAMES, type Name, type Statement } from "./conditions";
import { addLabel, isLabelOrWorkload, repeatsDepth, repeatsLimit, variantIn } from "./labels";
import { marksRecord } from "./marks";

const LONGEST_NOTE = 2000;
const LONGEST_HARDWARE = 60;
/** "(8.0B, Q4_K_M)" after a name describes the model and is no part of the name. */
const MODEL_REMARK = / \([^()]*(?:,|\d ?Gi?B)[^()]*\)$/;
/** Where a name gives way to a description: "Qwen3 8B, Q6_K — dense". */
const DESCRIPTION = /, | [—–] | \((?=[^()]*,)/;
const RATIO = /^(\d+) ?\/ ?(\d+)$/;

export function countOf(leaf: Leaf): number | undefined {
  if (leaf.list) return leaf.list.length === 1 || !isSweep(leaf.list) ? median(leaf.list) : undefined;
  if (leaf.amount) return leaf.amount.max === undefined ? leaf.amount.number : undefined;
  const text = String(leaf.value);
  const stated = Object.values(workloadIn(text).workload ?? {});
  const count = /^~?(\d+k?)(?: ?x)?$/i.exec(text) ?? NUMBERED_LEVEL.exec(text);
  return countIn(count?.[1]) ?? (stated.length === 1 ? stated[0] : undefined);
}

/** A list of levels to try says nothing about any one record. */
function isSweep(list: number[]): boolean {
  return list.reduce((a, b) => Math.max(a, b)) >= 2 * list.reduce((a, b) => Math.min(a, b));
}

function billionsOf(leaf: Leaf): number | undefined {
  const [, number, scale] = /^([\d.]+) ?([bm])$/i.exec(String(leaf.value)) ?? [];
  return number ? Number(number) / (scale?.toLowerCase() === "m" ? 1000 : 1) : leaf.amount?.number;
}

export function statesFailure({ value, amount }: Leaf): boolean {
  return typeof value === "string" && !amount && FAILURE.test(nameOf(value));
}

function failureIn(leaf: Leaf, condition: "status" | "error"): string | undefined {
  const text = String(leaf.value);
  if (condition === "error") return NO_ERROR.test(text.toLowerCase()) ? undefined : text === "true" ? "failed" : text;
  if (!/^(true|false|yes|no)$/i.test(text))
    return FAILURE.test(nameOf(text)) && !/^(no|0) /i.test(text) ? text : undefined;
  return TRUE_WORDS.test(text.toLowerCase()) === FAILURE.test(nameOf(leaf.key)) ? `${leaf.key}: ${text}` : undefined;
}

function phaseIn(leaf: Leaf): Facts["phase"] {
  const text = String(leaf.value).toLowerCase();
  const named = (words: string): Facts["phase"] => wordsOf(words).flatMap((word) => PHASE_WORDS.get(word) ?? [])[0];
  if (!/^(true|false|yes|no|0|1)$/.test(text)) return named(text);
  return TRUE_WORDS.test(text) === (named(leaf.key) !== "warm") ? "cold" : "warm";
}

function addNumber({ facts, tally }: Statement, leaf: Leaf, condition: Condition, unit: string | undefined): void {
  const number = countOf(leaf);
  const ratio = RATIO.exec(String(leaf.value));
  const written = leaf.amount?.unit ?? unit;
  if (condition === "completed" && ratio) [tally.completed, tally.requests] = [Number(ratio[1]), Number(ratio[2])];
  else if (condition === "cached_tokens" && typeof leaf.value !== "number" && !leaf.amount && !leaf.list) {
    facts.cacheHit = /^(true|yes|hit|warm|hot|cached)$/i.test(String(leaf.value));
  } else if (condition === "params" || condition === "active_params") facts[condition] = billionsOf(leaf);
  else if (number === undefined) return;
  else if (condition === "weights_size")
    facts.weights_size = number * (unitFactor(written ?? "GB", "GiB") ?? 0) * 2 ** 30 || undefined;
  else if (condition === "success_rate" || condition === "error_rate")
    tally[condition] = written === "%" ? number / 100 : number;
  else if (condition === "device_count") facts.device_count = number;
  else if (/^(duration|prefill_time|decode_time)$/.test(condition))
    tally[condition] ??= number * (unitFactor(written ?? "s", "s") ?? 1);
  // 0 and -1 stand for no limit.
  else if (condition !== "nominal_output_tokens" || number > 0) tally[condition] ??= number;
}

/** Where a remark on a model begins, or -1. */
function remarkIn(text: string): number {
  const described = text.search(DESCRIPTION);
  return described > 0 && looksLikeModel(text.slice(0, described)) ? described : text.search(MODEL_REMARK);
}

function addName(facts: Facts, leaf: Leaf, name: Name): void {
  if (leaf.value === null) return;
  const text = String(leaf.value).slice(0, LONGEST_NOTE);
  facts[name] = text;
  const remarkAt = name === "model" ? remarkIn(text) : -1;
  if (remarkAt > 0) {
    facts.model = text.slice(0, remarkAt);
    facts.quant ??= takeQuant(text.slice(remarkAt)).quant ?? undefined;
  } else if (name === "quant" && /^\d{1,2}$/.test(text)) facts.quant = `${text}bit`;
  else if (name === "quant" && text.includes("/")) facts.quant = takeQuant(text).quant ?? text;
  // A sentence about the machine is no name for it.
  else if (name === "hardware" && (text.length > LONGEST_HARDWARE || (text.includes(", ") && SENTENCE.test(text))))
    facts.hardware = readLabel(text.split(/[,;]/)[0] ?? "").hardware ?? text;
  else if (name === "engine_version")
    facts.engine ??=
      leaf.slot.keys
        .slice(-2)
        .map((key) => readLabel(key).engine)
        .findLast(Boolean) ?? readLabel(text).engine;
}

function addCondition(statement: Statement, leaf: Leaf, role: Extract<Role, { as: "condition" }>): void {
  const { facts, tally } = statement;
  const { condition } = role;
  if (NAMES.includes(condition as Name)) addName(facts, leaf, condition as Name);
  else if (condition === "date") facts.date = typeof leaf.value === "number" ? leaf.value : String(leaf.value);
  else if (condition === "phase") facts.phase = phaseIn(leaf) ?? facts.phase;
  else if (condition === "error") tally.failure = failureIn(leaf, condition) ?? tally.failure;
  else if (condition === "status") tally.failure ??= failureIn(leaf, condition);
  else addNumber(statement, leaf, condition, role.unit);
}

function addSetting(facts: Facts, leaf: Leaf): void {
  const text = leaf.list ? leaf.list.slice(0, 16).join(",") : String(leaf.value);
  const isFlags = FLAG_NAMES.test(nameOf(leaf.key)) && /(^| )-/.test(text);
  // "Ollama Vulkan" beside an engine of that name adds only the backend.
  const stated = leaf.key === "backend" && facts.engine ? identifyEngine(text) : null;
  if (stated?.backend && (stated.engine === null || stated.engine === identifyEngine(facts.engine ?? null).engine))
    facts.settings = { ...facts.settings, backend: stated.backend };
  else if (isFlags) facts.settings = { ...facts.settings, ...settingsFromFlags(text.slice(0, 4000)) };
  else if (!isLabelOrWorkload(leaf) || leaf.amount) {
    const name = leaf.slot.kind === "value" ? leaf.key : (leaf.slot.keys.at(-1) ?? "variant");
    facts.settings = { ...facts.settings, [name.replace(/^-+(?=\w)/, "").replace(/([a-z])([A-Z])/g, "$1_$2")]: text };
    if (NAMES_WHOLE_SETUP.test(nameOf(name))) facts.model ??= readLabel(text).model;
  } else {
    const variant = [facts.settings.variant, variantIn(text, facts)].filter(Boolean).join(", ");
    if (variant) facts.settings = { ...facts.settings, variant };
  }
}

/** Counted tokens outrank those asked for, and a sum over requests is shared out among them. */
function settleWorkload({ facts, tally }: Statement): void {
  facts.concurrency = tally.concurrency ?? facts.concurrency;
  facts.depth = tally.depth_tokens ?? facts.depth;
  facts.rate = tally.request_rate ?? facts.rate;
  const succeeded = tally.requests && tally.requests * (tally.success_rate ?? 1 - (tally.error_rate ?? 0));
  const requests = tally.completed ?? succeeded ?? facts.concurrency;
  const isCounted = tally.completed !== undefined || tally.requests !== undefined;
  const share = (total: number | undefined, known: number | undefined): number | undefined =>
    total && requests && (isCounted || known === undefined) ? total / requests : undefined;
  // A `context_tokens` that repeats the depth is not a prompt on top of it.
  const isDepth = Boolean(facts.depth) && tally.nominal_input_tokens === facts.depth;
  const [askedIn, askedOut] = [
    isDepth ? undefined : (tally.nominal_input_tokens ?? tally.nominal_tokens),
    tally.nominal_output_tokens ?? tally.nominal_tokens,
  ];
  facts.input = tally.input_tokens ?? share(tally.total_input_tokens, askedIn ?? facts.input) ?? askedIn ?? facts.input;
  const counted = tally.output_tokens ?? share(tally.total_output_tokens, askedOut ?? facts.output);
  if ((counted ?? askedOut) !== undefined)
    [facts.output, facts.outputIsLimit] = [counted ?? askedOut, counted === undefined];
}

/** The inherited facts, overlaid with what these leaves state. The first leaf to state a thing wins. */
export function state(
  inherited: Facts,
  stated: Workload | null,
  leaves: Leaf[],
  roleOf: (leaf: Leaf) => Role | null,
): Statement {
  const statement: Statement = { facts: { ...inherited, ...stated }, tally: {} };
  const { facts } = statement;
  if (stated?.output) facts.outputIsLimit = true;
  const conditions: [Leaf, Extract<Role, { as: "condition" }>][] = [];
  const settings: Leaf[] = [];
  const labels: Leaf[] = [];
  for (const leaf of leaves) {
    const role = leaf.value !== null || leaf.list ? roleOf(leaf) : null;
    if (marksRecord(leaf, role)) facts.mark ??= leaf;
    const isFreeText =
      role?.as === "setting" ? isLabelOrWorkload(leaf) : role?.as === "condition" && role.condition === "label";
    if (isFreeText) labels.push(leaf);
    if (role?.as === "setting") settings.push(leaf);
    else if (
      role?.as === "condition" &&
      !isFreeText &&
      !conditions.some(([, other]) => other.condition === role.condition)
    )
      conditions.push([leaf, role]);
  }
  for (const [leaf, role] of conditions) addCondition(statement, leaf, role);
  const { phase } = facts;
  const isTitle = ({ slot }: Leaf): boolean =>
    slot.kind === "heading" || (slot.pattern.startsWith("{column}") && conditions.length === 0);
  for (const leaf of labels) addLabel(facts, readLabel(String(leaf.value)), isTitle(leaf));
  if (conditions.some(([, role]) => role.condition === "phase")) facts.phase = phase;
  if (labels.some((leaf) => repeatsLimit(leaf, statement) || repeatsDepth(leaf, statement)))
    facts.input = inherited.input;
  for (const leaf of settings) addSetting(facts, leaf);
  const isContext = ([leaf, role]: (typeof conditions)[number]): boolean =>
    role.condition === "depth_tokens" && nameOf(leaf.key) === "context tokens";
  const { tally } = statement;
  // A context includes the prompt, and a depth does not.
  if (tally.depth_tokens && conditions.some(isContext))
    tally.depth_tokens = Math.max(0, tally.depth_tokens - (tally.input_tokens ?? 0));
  settleWorkload(statement);
  return statement;
}
