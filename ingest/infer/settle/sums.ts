import { parseName } from "../names/parse-name";
import { nameOf } from "../names/words";
import type { Leaf } from "../tree/tree";
import { numberOf, trendAlong, typical, type Witness, witnessesOf } from "./evidence";
import type { Field, Inquiry } from "./inquiry";

/** More than noise moves a figure between levels. */
export const GROWTH = 1.3;
const WELL_ABOVE = 1.6;
const EXACT = 0.02;
const MOST_COMPARED = 4;

/** `requests` counts them. `request: 3` only numbers one, unless it starts above 1 and stands beside a sum over streams. */
export function countsRequests({ sense, slot, sample, numbers }: Field): boolean {
  if (sense.name !== "request" || /s$/i.test(slot.keys.at(-1) ?? "")) return true;
  const isSum = ({ key }: Leaf): boolean => parseName([key]).scope === "all";
  return numbers.every((number) => number > 1) && sample[0]?.entry.leaves.some(isSum) === true;
}

/** Where no load is stated, a speed that rises with the number of requests shows that they ran together. */
export function growsWithRequests(inquiry: Inquiry, witnesses: Witness[]): boolean {
  if (witnesses.some(({ facts }) => facts.concurrency ?? facts.rate)) return false;
  if (!inquiry.withCondition("requests").some(countsRequests)) return false;
  const workloads = new Set(witnesses.map(({ facts }) => JSON.stringify(facts.settings)));
  return workloads.size === 1 && (trendAlong(witnesses, ({ tally }) => tally.requests)?.last ?? 0) >= WELL_ABOVE;
}

/** Whether the record gives one stream's speed too, by the same name or as a time per token, and this is far above it. */
export function dwarfsOneStream(inquiry: Inquiry, { sense }: Field, witnesses: Witness[]): boolean {
  if (sense.scope !== null) return false;
  const multiple = typical(witnesses, ({ value, neighbours, figure, facts }) => {
    if (facts.concurrency === 1) return undefined;
    const share = neighbours.find((leaf) => {
      const other = inquiry.fieldAt(leaf).sense;
      const isSameFigure = other.quantity === "rate" && other.subject === sense.subject && other.stat === sense.stat;
      return isSameFigure && !other.notMeasured && other.name.includes("perstream");
    });
    if (share) return value / numberOf(share);
    return facts.concurrency ? value * (figure("tpot_s") ?? Number.NaN) : undefined;
  });
  return (multiple ?? 0) >= WELL_ABOVE;
}

/** Whether a rate is the tokens of all streams over the time of one phase. */
export function isOverPhase(crowded: Witness[], phase: "prefill" | "decode"): boolean {
  const error = typical(crowded, ({ value, facts, tally }) => {
    const tokens = (facts.concurrency ?? 1) * ((phase === "prefill" ? facts.input : facts.output) ?? Number.NaN);
    return Math.abs((value * (tally[`${phase}_time`] ?? Number.NaN)) / tokens - 1);
  });
  return (error ?? 1) < EXACT;
}

function speedsBeside(inquiry: Inquiry, { neighbours }: Witness, name: RegExp): number[] {
  const isNamed = ({ sense }: Field): boolean =>
    sense.quantity === "rate" && !sense.notMeasured && sense.scope !== "stream" && name.test(sense.name);
  return neighbours.filter((leaf) => isNamed(inquiry.fieldAt(leaf))).map(numberOf);
}

/** A total above the output throughput beside it counts the prompts too, whatever the lengths asked for suggest. */
export function exceedsOutput(inquiry: Inquiry, { sense }: Field, witnesses: Witness[]): boolean {
  if (sense.subject !== "whole" || !/\btotal\b.*\b(throughput|tput)\b/.test(sense.name)) return false;
  const multiple = typical(witnesses, (witness) => {
    const outputs = speedsBeside(inquiry, witness, /\boutput (tokens )?(throughput|tput)\b/);
    return outputs.length > 0 ? witness.value / Math.min(...outputs) : undefined;
  });
  return (multiple ?? 0) > 1.01;
}

/** Rates add up only if one clock timed them, so an input rate that is the total less the output is no prefill speed. */
export function isPartOfTotal(inquiry: Inquiry, witnesses: Witness[]): boolean {
  const error = typical(witnesses, (witness) => {
    const [output = Number.NaN] = speedsBeside(inquiry, witness, /\b(output|gen|generation|completion|decode)\b/);
    const [total = Number.NaN] = speedsBeside(inquiry, witness, /^(?!.*(output|input|prompt)).*\btotal\b/);
    return Math.abs((total - witness.value) / output - 1);
  });
  // Some scripts add up the speeds of the two phases, so the name must not say that this is one.
  return (error ?? 1) < 0.005 && /\binput\b/.test(witnesses[0]?.leaf.slot.keys.map(nameOf).join(" ") ?? "");
}

/** Whether a rate under load is well above the speed that the same setup gives one stream elsewhere in the file. */
export function outrunsOneStream(inquiry: Inquiry, crowded: Witness[]): boolean {
  if (crowded.length === 0) return false;
  const setupOf = ({ facts }: Witness): string => JSON.stringify([facts.model, facts.quant, facts.settings]);
  const alone = inquiry.figures
    .filter(({ slot, sense }) => inquiry.metricOf(slot) === "decode_tps" && sense.stat !== "sd" && sense.stat !== "n")
    .slice(0, MOST_COMPARED)
    .flatMap((field) => witnessesOf(inquiry, inquiry.scope(), field))
    .filter(({ facts }) => (facts.concurrency ?? 1) === 1 && !facts.rate && !facts.manyStreams);
  const multiple = typical(crowded, (witness) => {
    const speeds = alone.filter((other) => setupOf(other) === setupOf(witness)).map(({ value }) => value);
    return speeds.length > 0
      ? witness.value / Math.max(...speeds) / (witness.facts.concurrency ?? Number.NaN)
      : undefined;
  });
  const fewest = Math.min(...crowded.map(({ facts }) => facts.concurrency ?? Infinity));
  // More than all streams at full speed would count the prompts too.
  return multiple !== undefined && multiple * fewest >= WELL_ABOVE && multiple <= 1.05;
}

/** With no load stated, an "aggregate" decode speed that is no higher than the mean one was pooled over a series. */
export function poolsRequests(inquiry: Inquiry, witnesses: Witness[]): boolean {
  const isMeanDecode = ({ sense }: Field): boolean =>
    sense.quantity === "rate" && sense.subject === "decode" && sense.scope === null && sense.stat === "mean";
  const distance = typical(witnesses, ({ value, facts, neighbours }) => {
    const mean = neighbours.find((leaf) => isMeanDecode(inquiry.fieldAt(leaf)));
    return mean && !facts.concurrency && !facts.rate ? Math.abs(value / numberOf(mean) - 1) : undefined;
  });
  return (distance ?? 1) < 0.05;
}

/** Whether a rate is less than the prompts alone would make it, and near enough to what the replies could. */
export function isBelowPrompts(witnesses: Witness[]): boolean {
  const fits = ({ value, facts: { input = 0, output = 0 }, figure }: Witness): boolean => {
    const perRequest = value / (figure("request_rps") ?? Number.NaN);
    return perRequest < input && perRequest <= 1.02 * output && perRequest > output / 2;
  };
  return witnesses.length > 0 && witnesses.every(fits);
}

export function isBatched(inquiry: Inquiry): boolean {
  return inquiry.withCondition("concurrency").some(({ sense }) => /^(batch|bs)/.test(sense.name));
}

/** A batch's rate of generation beside its rate of prefill is timed without the prompts. */
export function leavesOutPrompts(inquiry: Inquiry, crowded: Witness[]): boolean {
  const hasPrefill = ({ neighbours }: Witness): boolean =>
    neighbours.some((leaf) => {
      const { quantity, subject } = inquiry.fieldAt(leaf).sense;
      return quantity === "rate" && subject === "prefill";
    });
  return isOverPhase(crowded, "decode") || (isBatched(inquiry) && crowded.some(hasPrefill));
}
