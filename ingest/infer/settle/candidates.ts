import { parseName } from "../names/parse-name";
import { stepOf } from "../names/workload";
import { KNOB_NAMES } from "../vocabulary/conditions";
import {
  BEFORE_THE_RUN,
  CONFIGURATION,
  DESCRIPTIVE_SECTION,
  HEADLINE_WORDS,
  KV_CAPACITY,
  MEASURED_BANDWIDTH,
  MEMORY_IN_USE,
  NOT_THE_MODELS_MEMORY,
  STAT_WORDS,
} from "../vocabulary/figures";
import { isHeadline } from "./figure-roles";
import type { Field } from "./inquiry";
import { hintOf, ownName } from "./named-conditions";

/** `best_tps` beside `avg_tps` is the same figure's extreme. Alone, it is all that there is. */
export function withExtremes(fields: Field[]): Field[] {
  const plainName = (field: Field): string =>
    `${field.sense.context}|${field.sense.name
      .split(" ")
      .filter((word) => !HEADLINE_WORDS.has(word) && !STAT_WORDS.has(word))
      .join(" ")}`;
  const centres = new Set(fields.filter((field) => !isHeadline(field)).map((field) => plainName(field)));
  return fields.map((field) => {
    const { sense } = field;
    const isTimed = sense.quantity === "time" || sense.quantity === "rate";
    if (!isTimed || sense.stat || !isHeadline(field) || !centres.has(plainName(field))) return field;
    const name = sense.name
      .split(" ")
      .filter((word) => !HEADLINE_WORDS.has(word))
      .join(" ");
    return {
      ...field,
      sense: { ...sense, name, stat: sense.quantity === "time" && !sense.name.includes("peak") ? "min" : "max" },
    };
  });
}

/** Whether a bare statistic is of a size to belong to this figure. */
function couldDescribe({ sense, numbers }: Field, figure: Field): boolean {
  const ratio = (numbers[0] ?? 0) / (figure.numbers[0] ?? 0);
  if (sense.stat === "sd") return !(ratio > 1);
  const reach = sense.stat === "mean" || sense.stat === "p50" || figure.sense.quantity === "rate" ? 1.3 : 5;
  return ratio < reach && ratio > 1 / reach;
}

/** Times are not added up over streams, so `decode_agg` is a speed, and so is the `decode_per_stream` beside it. */
function isSumOrShare({ sense, slot }: Field, fields: Field[]): boolean {
  if (sense.scope === null || !/^(prefill|decode)$/.test(sense.subject ?? "")) return false;
  const isSum = (other: Field): boolean =>
    /\bagg/.test(other.sense.name) &&
    other.sense.quantity === null &&
    other.sense.subject === sense.subject &&
    other.slot.keys.length === slot.keys.length &&
    !other.numbers.every(Number.isInteger);
  return fields.some(isSum);
}

/** A bare `std` goes with the figure before it, and `pp512` or `tg128` is by convention a speed. */
export function completeSenses(fields: Field[]): Field[] {
  let previous: Field | undefined;
  return fields.map((field) => {
    const { sense, slot } = field;
    // Under `pp` or `tg`, a round `n` is the test's tokens and not its number of samples.
    if (/^(prefill|tg) n$/.test(sense.name) && sense.stat === "n" && field.numbers.every((count) => count % 64 === 0))
      return { ...field, sense: parseName([sense.subject === "prefill" ? "input tokens" : "output tokens"]) };
    const parent = slot.keys.slice(0, -1);
    const isBeside = previous && previous.slot.keys.slice(0, -1).join() === parent.join();
    const isOnlyStat =
      sense.stat !== null &&
      sense.stat !== "n" &&
      parseName(slot.keys.slice(-1))
        .name.replace(/prefill |tg /, "")
        .split(" ").length === 1;
    const isShorthand =
      /\b(prefill|tg)\b/.test(sense.name) &&
      slot.keys
        .slice(-2)
        .some((key) => /(?<![a-z])(pp|tg)(?![a-z])/i.test(key) && (stepOf(key) !== key || !hintOf(field)));
    const isNamesake = (other: Field): boolean =>
      other.sense.quantity !== null &&
      other.sense.subject === sense.subject &&
      other.slot.keys.slice(0, -1).join() === parent.join() &&
      sense.name.split(" ").every((word) => STAT_WORDS.has(word) || other.sense.name.split(" ").includes(word));
    const namesakes =
      sense.quantity === null &&
      sense.stat !== null &&
      sense.subject !== null &&
      !sense.name.includes("tokens") &&
      !hintOf(field)
        ? fields.filter(isNamesake)
        : [];
    const namesake =
      namesakes.find(({ slot }) => slot === previous?.slot) ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    let complete = field;
    if (namesake) return { ...field, sense: { ...namesake.sense, stat: sense.stat } };
    if (sense.quantity === null && isOnlyStat && previous && isBeside && couldDescribe(field, previous))
      complete = { ...field, sense: { ...previous.sense, stat: sense.stat } };
    else if (
      sense.quantity === null &&
      (isShorthand || isSumOrShare(field, fields)) &&
      !/tokens/.test(sense.name) &&
      sense.unknown.length === 0
    )
      complete = { ...field, sense: { ...sense, quantity: "rate" } };
    previous = complete.sense.quantity && field.isNumeric ? complete : undefined;
    return complete;
  });
}

function memoryObjection({ sense, varies, numbers }: Field, isDescribed: boolean, fields: Field[]): string | null {
  if (NOT_THE_MODELS_MEMORY.test(sense.name) || sense.name.endsWith(" c")) return "Not the memory that the model used.";
  const isNamedInUse = MEMORY_IN_USE.test(sense.name) && !sense.context.some((name) => CONFIGURATION.test(name));
  // A size that differs from row to row and is not round was measured, whatever its name.
  const isRound = (number: number): boolean =>
    /^G/.test(sense.unit ?? "G") ? Number.isInteger(number) : number % 256 === 0;
  const hasManyMachines = (): boolean =>
    fields.some(
      (other) =>
        other.varies && !other.isNumeric && /^(gpu|hardware|device|host|machine|system|chip)/.test(ownName(other)),
    );
  const looksMeasured =
    varies && !isDescribed && /memory|vram/.test(sense.name) && !numbers.every(isRound) && !hasManyMachines();
  return isNamedInUse || looksMeasured ? null : "Installed memory, as far as its name says.";
}

/** `max_tps: 100` with no other statistic, or any round figure in a configuration, was typed by someone. */
function isLimit({ sense, numbers, varies }: Field, fields: Field[]): boolean {
  if (varies || numbers.length === 0 || !numbers.every((number) => Number(number.toPrecision(2)) === number))
    return false;
  if (sense.context.slice(0, 1).some((name) => CONFIGURATION.test(name))) return true;
  const isCentre = (other: Field): boolean =>
    other.sense.quantity === sense.quantity &&
    other.sense.subject === sense.subject &&
    !/min|max/.test(other.sense.stat ?? "");
  return /min|max/.test(sense.stat ?? "") && /rate|time/.test(sense.quantity ?? "") && !fields.some(isCentre);
}

/** Round times that rise down a table's first column are what its rows were held to, in whatever language. */
function isLadderOfLimits({ sense, slot, numbers, sample }: Field): boolean {
  const isQualified = sense.unknown.length > 0 || /[<≤]/.test(slot.keys.at(-1) ?? "");
  const isStep = (number: number, index: number): boolean =>
    /^(\d|[12]5)0*$/.test(String(number).replace(/^0\.0*|\./, "")) && number > (numbers[index - 1] ?? 0);
  const isFirst = sample.every((leaf) => leaf.entry.leaves[0] === leaf);
  return sense.quantity === "time" && isQualified && isFirst && numbers.length > 1 && numbers.every(isStep);
}

/** `eval_rate` is a speed, but `generation_valid_rate` is a share. */
function isOtherRate({ sense: { name, unknown }, numbers }: Field): boolean {
  if (!/\brate\b/.test(name) || /\btps\b/.test(name)) return false;
  return !/tokens|decode|prefill|eval|gen/.test(name) || (unknown.length > 0 && numbers.every((number) => number <= 1));
}

/** Why a number named like a figure is none; null if it may be one. */
export function objectionTo(field: Field, fields: Field[]): string | null {
  const { sense, numbers, varies } = field;
  if (sense.notMeasured) return `By its name it is ${sense.notMeasured}.`;
  // By itself, "predicted" is llama.cpp's word for generated.
  const isMeasuredTwin = (other: Field): boolean =>
    other.sense.quantity === sense.quantity && /\b(measured|actual)\b/.test(other.sense.name);
  if (/\b(predicted|est|estimated)\b/.test(sense.name) && fields.some(isMeasuredTwin))
    return "A forecast, beside the figure that was measured.";
  const isDescribed = sense.context.slice(0, 1).some((name) => DESCRIPTIVE_SECTION.test(name));
  const isResource = /memory|power|temperature/.test(sense.quantity ?? "");
  if (isResource && BEFORE_THE_RUN.test(sense.context[0] ?? "")) return "A reading from before the run.";
  if (isResource && sense.stat !== "n" && sense.name.endsWith(" count")) return "A count of readings.";
  if (isLimit(field, fields) || isLadderOfLimits(field)) return "A round limit or setting, not a measurement.";
  switch (sense.quantity) {
    case "memory":
      return memoryObjection(field, isDescribed, fields);
    case "bandwidth":
      return MEASURED_BANDWIDTH.test(sense.name) && sense.unit
        ? null
        : "A data-sheet or computed bandwidth, not a measured one.";
    case "temperature":
      return numbers.every((number) => number <= 2) ? "The sampling temperature." : null;
    case "power":
      if (sense.unknown.length > 1 && !/power|watt|draw/.test(sense.name) && !sense.name.endsWith(" w"))
        return "Only one letter of its name suggests watts.";
      return isDescribed && !varies && numbers.every((number) => number % 5 === 0) ? "A rating of the machine." : null;
    case "rate":
      if (/^pp$/i.test(field.slot.keys.at(-1) ?? "") && numbers.every((number) => number <= 8 && number % 0.5 === 0))
        return "Too small and round for a prefill speed.";
      return isOtherRate(field) ? "A rate of something other than tokens." : null;
    default:
      return null;
  }
}

/** Whether a field is named like a measurement, or like a time that arithmetic can use. */
export function isNamedLikeFigure(field: Field): boolean {
  const { sense, slot, isNumeric, sample } = field;
  if (slot.kind !== "value" || (!isNumeric && sample.length > 0) || hintOf(field) || KNOB_NAMES.test(ownName(field)))
    return false;
  const isTally =
    /\b(runs?|trials?|samples?|tests?)$/.test(ownName(field)) &&
    !sample[0]?.list &&
    field.numbers.every(Number.isInteger);
  if (isTally && sense.stat !== "n" && parseName(slot.keys.slice(-1)).quantity === null && !slot.pattern.endsWith("*"))
    return false;
  const isPhaseAlone =
    /^(prefill|decode|e2e)$/.test(sense.subject ?? "") &&
    sense.unknown.length === 0 &&
    !/tokens/.test(sense.name) &&
    (stepOf(slot.keys.at(-1) ?? "") === slot.keys.at(-1) || !field.numbers.every(Number.isInteger));
  const isBareTotal =
    /^(total|overall)$/.test(sense.name.replace(/ ?(mean|avg|median|p\d\d) ?/, "")) &&
    !field.numbers.every(Number.isInteger);
  return sense.quantity !== null || KV_CAPACITY.test(sense.name) || (isNumeric && (isPhaseAlone || isBareTotal));
}
