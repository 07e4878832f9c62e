import type { Condition } from "@/lib/workload/conditions";
import { identifyEngine } from "../../identify/engine";
import { takeQuant } from "../../identify/quant";
import { originIn } from "../conditions/marks";
import { numberHint, type RankedHint } from "../names/hint";
import { looksLikeEngine, looksLikeHardware, looksLikeModel } from "../names/label";
import { nameOf } from "../names/words";
import { stepOf, workloadIn } from "../names/workload";
import {
  FLAG_NAMES,
  FOREIGN_SECTION,
  HELPER_MODEL,
  type Hint,
  KNOB_NAMES,
  MAY_NAME_QUANT,
  TEXT_NAMES,
} from "../vocabulary/conditions";
import { UNIT_WORDS } from "../vocabulary/figures";
import { ADDRESS, COMPUTE_BACKEND, OPERATING_SYSTEM, SENTENCE } from "../vocabulary/values";
import { conditionRole, type Field, type Inquiry } from "./inquiry";
import { countsRequests } from "./sums";

const LONGEST_NAME = 300;
/** A number of bits says less than any quantisation's name. */
const BITS_RANK = 35;
const NEEDS_CONTEXT = new Set<Hint>(["maybe_concurrency", "maybe_context", "bare_tokens", "total_tokens"]);
const PHASE_FLAG = /^(is )?(cold|warm|warmup)( run| start)?$/;
const POWER_CAP = /^(gpu )?(cap|limit) (w|watts)$/;
const CACHE_FLAG = /^(is |was )?(cached|(prefix |prompt )?cache (hit|state|status))$/;

export function textsOf(field: Field): string[] {
  return field.sample.map((leaf) => String(leaf.value));
}

export function mostly(field: Field, test: (text: string) => boolean): boolean {
  return field.sample.length > 0 && textsOf(field).filter(test).length >= field.sample.length / 2;
}

export function ownName(field: Field): string {
  return nameOf(field.slot.keys.at(-1) ?? "");
}

/** The condition that a field's name suggests, if its values could be that. */
export function hintOf(field: Field): RankedHint | null {
  const { sense, numbers, slot, sample } = field;
  const found = slot.kind === "value" ? numberHint(sense.name) : null;
  if (!found || sense.stat === "n") return null;
  if (!countsRequests(field)) return null;
  if (found.hint === "weights_size")
    return field.isNumeric && !/hardware|system|host|machine|gpu/.test(sense.context[0] ?? "") ? found : null;
  if (sense.quantity && !/_rate$|^date$/.test(found.hint)) return null;
  if (found.hint === "date")
    return numbers.length > 0 && numbers.every((number) => number > 1e9 && number < 1e13) ? found : null;
  if (sample.some((leaf) => typeof leaf.value === "boolean")) return null;
  const isCount = (text: string): boolean =>
    /^(\d+ ?\/ ?\d+|\d+ ?x)$/.test(text) && /completed|concurrency/.test(found.hint);
  const statesOne = (text: string): boolean =>
    text.length < 24 && Object.keys(workloadIn(text).workload ?? {}).length === 1 && /concurrency/.test(found.hint);
  if (!field.isNumeric && !mostly(field, (text) => isCount(text) || statesOne(text))) return null;
  // `pp` and `gen` head lengths in one file and speeds in the next. Lengths that people choose are round.
  if (/^(prefill|tg|gen)$/.test(sense.name.replace(/ ?(mean|avg|median|p50) ?/, ""))) {
    const own = slot.keys.findLast((key) => nameOf(key).includes(sense.name.split(" ")[0] ?? "")) ?? "";
    return stepOf(own) === own && numbers.every((number) => number % 16 === 0 || number % 50 === 0) ? found : null;
  }
  const mustBeWhole = /concurrency|context|depth|device/.test(found.hint) || !sense.name.includes(" ");
  return mustBeWhole && !/rate|tokens/.test(sense.name) && !numbers.every(Number.isInteger) ? null : found;
}

/** Whether a field is below a key such as `runner` or `judge`, and so not about the system under test. */
export function isForeign({ sense, slot }: Field, inquiry: Inquiry): boolean {
  if (sense.context.includes("unsuccessful")) return true;
  const isBeside = (): boolean =>
    !inquiry.figures.some(
      (figure) => figure.slot.keys.slice(0, slot.keys.length - 1).join() === slot.keys.slice(0, -1).join(),
    );
  return (
    sense.context.some((name) => FOREIGN_SECTION.test(name) || HELPER_MODEL.test(name) || /\bwarmup\b/.test(name)) &&
    isBeside()
  );
}

function textCondition(field: Field): { condition: Condition; rank: number } | null {
  const own = ownName(field);
  const parent = nameOf(field.slot.keys.at(-2) ?? "");
  // `gpu.model` is hardware and `model.name` a model, so the pair is tried before the key alone.
  for (const name of [`${parent} ${own}`, own]) {
    const rank = TEXT_NAMES.findIndex(([, spelling]) => spelling.test(name));
    const condition = TEXT_NAMES[rank]?.[0];
    if (condition) return { condition, rank };
  }
  if (
    /^(repo|repo id|display name)$/.test(own)
      ? mostly(field, looksLikeModel)
      : /^(path|file|filename)$/.test(own) && mostly(field, (text) => /\.(gguf|safetensors)$/.test(text))
  )
    return { condition: "model", rank: 2 };
  if (own === "version" && (looksLikeEngine(parent) || /^(engine|server|backend|runtime)$/.test(parent)))
    return { condition: "engine_version", rank: 0 };
  return null;
}

function settleMachine(inquiry: Inquiry, field: Field, named: "host" | "hardware", rank: number): void {
  if (mostly(field, looksLikeHardware) && (named === "hardware" || mostly(field, (text) => text.includes(" ")))) {
    inquiry.settle(field, conditionRole("hardware"), "Its values name hardware.", rank - 20);
  } else if (field.isNumeric)
    inquiry.settle(field, conditionRole("hardware"), "Its values are numbers of cards.", rank);
  else if (mostly(field, (text) => COMPUTE_BACKEND.test(text)))
    inquiry.settle(field, { as: "setting" }, "It names the kind of processor used.");
  else if (
    ownName(field).startsWith("platform") ||
    mostly(
      field,
      (text) => OPERATING_SYSTEM.test(text) || ADDRESS.test(text) || /^\d*$/.test(text) || text.length > 100,
    )
  ) {
    inquiry.ignore(field, "Its values do not name a machine.");
  } else inquiry.settle(field, conditionRole(named), "By its name.", rank);
}

function settleEngine(inquiry: Inquiry, field: Field, rank: number): void {
  const name = ownName(field);
  if (mostly(field, (text) => ADDRESS.test(text))) inquiry.ignore(field, "An address.");
  else if (mostly(field, (text) => looksLikeEngine(text) && looksLikeModel(text)))
    inquiry.settle(field, conditionRole("label"), "It names an engine and a model.");
  else if (textsOf(field).some(looksLikeEngine))
    inquiry.settle(
      field,
      conditionRole("engine"),
      "Its values name an engine.",
      rank - (textsOf(field).every(looksLikeEngine) ? 20.5 : 20),
    );
  else if (
    textsOf(field).every((text) => identifyEngine(text).engine === null && identifyEngine(text).backend !== null)
  ) {
    inquiry.settle(field, { as: "setting" }, "It names a compute backend.");
  } else if (!/tool|runner|server|library/.test(name) && !mostly(field, looksLikeModel))
    inquiry.settle(field, conditionRole("engine"), "By its name.", rank);
}

function listsModels(text: string): boolean {
  return text.split(/,? /).filter(looksLikeModel).length > 1 && !/[(+]| with /.test(text);
}

/** `gpu: 3090` is a card's name, where `gpu: 0` is its place in the machine. */
function namesCardsByNumber(field: Field): boolean {
  return ownName(field) === "gpu" && field.numbers.every((number) => /^[1-9]0[5-9]0$/.test(String(number)));
}

function settleText(inquiry: Inquiry, field: Field, condition: Condition, rank: number): void {
  const texts = textsOf(field);
  const isFlag = field.sample.every((leaf) => typeof leaf.value === "boolean");
  const settle = (better = false): void =>
    inquiry.settle(field, conditionRole(condition), "By its name.", better ? rank - 20 : rank);
  if (/^(status|error)$/.test(condition)) {
    const isOfAPart = field.sense.context
      .slice(0, 1)
      .some((name) =>
        /smoke|probe|health|gpu|power|telemetry|memory|thermal|battery|hardware|system|check|quality|valid/.test(name),
      );
    if (!isOfAPart && !field.isNumeric) settle();
  } else if (condition === "notes") settle();
  else if (isFlag || texts.some((text) => text.length > LONGEST_NAME)) return;
  else if (condition === "quant") {
    const isOfCache = field.sense.context.some((name) => /\b(kv|cache)\b/.test(name));
    if (isOfCache) inquiry.settle(field, { as: "setting" }, "The cache's type, not the weights'.");
    else if (mostly(field, (text) => SENTENCE.test(text) && takeQuant(text).quant === null)) return;
    else if (!field.isNumeric) settle(mostly(field, (text) => takeQuant(text).quant !== null) && rank < 4);
    else if (field.numbers.every((bits) => Number.isInteger(bits) && bits <= 32 && bits > 1))
      inquiry.settle(field, conditionRole("quant"), "By its name.", BITS_RANK);
  } else if (condition === "engine_version") settle();
  else if (condition === "params") {
    if (mostly(field, (text) => /^[\d.]+ ?[bm]$/i.test(text))) settle();
  } else if (field.isNumeric && !namesCardsByNumber(field)) return;
  else if (condition === "date") {
    if (mostly(field, (text) => text.length <= 40 && /\d{4}|\d+[/.]\d+[/.]\d+/.test(text))) settle();
  } else if (condition === "host" || condition === "hardware") settleMachine(inquiry, field, condition, rank);
  else if (condition === "engine") settleEngine(inquiry, field, rank);
  else if (condition !== "model") settle();
  else if (texts.some(listsModels) || (/models$/.test(ownName(field)) && !mostly(field, looksLikeModel)))
    inquiry.ignore(field, "A list of models, not the one measured.");
  else if (
    field.sense.context.slice(0, 1).some((name) => /^(hardware|device|system|machine|host)/.test(name)) &&
    !mostly(field, looksLikeModel)
  )
    return;
  // A path that ends in a revision names its model less well than a repository does.
  else settle(mostly(field, (text) => looksLikeModel(text.replace(/^\/.*\/(?=v?\d+$)/, ""))));
}

function unitOf({ sense, numbers }: Field, hint: Hint): string | undefined {
  if (hint === "weights_size") return UNIT_WORDS.memory.get(sense.name.split(" ").at(-1) ?? "");
  const isPercentage = /pct|percent/.test(sense.name) || numbers.some((number) => number > 1);
  return (hint === "success_rate" || hint === "error_rate") && isPercentage ? "%" : undefined;
}

/** Beside a `b`, and with no figure in its object, `c` is the third term of something. */
function isLetteredTerm(inquiry: Inquiry, field: Field): boolean {
  const place = field.slot.pattern.replace(/\/c$/i, "/");
  if (place === field.slot.pattern || !["b", "B"].some((term) => inquiry.tree.slots.has(place + term))) return false;
  return !inquiry.figures.some(({ slot }) => slot.pattern.startsWith(place));
}

function settleOne(inquiry: Inquiry, field: Field): void {
  const name = ownName(field);
  const hint = hintOf(field);
  const isFlags = FLAG_NAMES.test(name) || field.sense.context.slice(0, 1).some((parent) => FLAG_NAMES.test(parent));
  const text = textCondition(field);
  if (!text && field.sample.every((leaf) => originIn(leaf) !== null))
    inquiry.ignore(field, "It says whether a result was measured.");
  else if (isFlags && !text) inquiry.settle(field, { as: "setting" }, "A flag of the server.");
  else if (POWER_CAP.test(field.sense.name)) inquiry.settle(field, { as: "setting" }, "A cap in watts.");
  else if (isForeign(field, inquiry)) {
    if (text?.condition === "model" && HELPER_MODEL.test(field.sense.context[0] ?? ""))
      inquiry.settle(field, { as: "setting" }, "A helper model.");
  } else if (hint) {
    if (NEEDS_CONTEXT.has(hint.hint) || isLetteredTerm(inquiry, field)) return;
    inquiry.settle(field, conditionRole(hint.hint as Condition, unitOf(field, hint.hint)), "By its name.", hint.rank);
  } else if (PHASE_FLAG.test(name) && !field.isNumeric) {
    // A constant `warmup: true` says that there was a warm-up, not that these figures are from it.
    if (field.varies || !name.startsWith("warmup")) inquiry.settle(field, conditionRole("phase"), "By its name.");
  } else if (CACHE_FLAG.test(name) && !field.isNumeric)
    inquiry.settle(field, conditionRole("cached_tokens"), "It says whether the prompt was cached.");
  else if (text) settleText(inquiry, field, text.condition, text.rank);
  else if (MAY_NAME_QUANT.test(name) && textsOf(field).every((value) => !/[a-z\d]/i.test(takeQuant(value).rest)))
    inquiry.settle(field, conditionRole("quant"), "Its values are quantisations.", 30);
  else if (
    KNOB_NAMES.test(name) &&
    textsOf(field).every((value) => value.length <= 60 && !/\.(json|ya?ml|toml)$/.test(value))
  ) {
    inquiry.settle(field, { as: "setting" }, "Something that is set on a server.", 30);
  }
}

/** Settles the conditions and settings that a field's name and values make plain. */
export function settleNamedConditions(inquiry: Inquiry): void {
  const figures = new Set(inquiry.figures);
  for (const field of inquiry.unsettled()) {
    if (field.slot.kind === "value" && field.sample.length > 0 && !figures.has(field)) settleOne(inquiry, field);
  }
}
