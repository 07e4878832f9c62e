import { numberOf, trendAlong, typical, type Witness } from "./evidence";
import type { Field, Inquiry } from "./inquiry";

/** More than noise moves a figure between levels. */
export const GROWTH = 1.3;
const WELL_ABOVE = 1.6;
const EXACT = 0.02;

/** Whether a field counts requests; `request: 3` may only number one. */
export function countsRequests({ sense, slot }: Field): boolean {
  return sense.name !== "request" || /s$/i.test(slot.keys.at(-1) ?? "");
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
      return isSameFigure && !other.veto && other.name.includes("perstream");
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
