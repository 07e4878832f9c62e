import { median } from "simple-statistics";
import { isOfTokens, ratioTo, roundingOf, trendAlong, typical, type Witness, witnessesOf } from "./evidence";
import type { Case, Finding } from "./rate-case";
import { GROWTH } from "./sums";

export const PAST_THE_WAIT: Finding = {
  metric: "decode_tps",
  reason: "It is above the tokens over the wait for the first, so it leaves out that wait.",
};

/** Each record's rate as a multiple of its tokens over its whole time. */
function overWholeRequest(witnesses: Witness[]): number[] {
  return witnesses.flatMap(
    ({ value, tally, figure }) => (value * (figure("e2e_s") ?? 0)) / (tally.output_tokens ?? Number.NaN) || [],
  );
}

/** No speed over a whole request exceeds its tokens over the wait alone, and a prompt's speed would be far higher. */
export function outpacesWait(witnesses: Witness[]): boolean {
  const overWait = witnesses.map(({ value, facts: { input = Number.NaN, output = Number.NaN }, figure }) => ({
    tokens: value * (figure("ttft_s") ?? Number.NaN),
    input,
    output,
  }));
  return overWait.some(({ tokens, input, output }) => tokens > 1.1 * output && tokens < input / 4);
}

/** A time would grow with the context, so a figure of one phase that falls with it is a speed. */
export function byFallingWithContext({ lead, witnesses, crowded }: Case): Finding | null {
  const isPrefill = lead.sense.subject === "prefill";
  const trend = trendAlong(witnesses, ({ facts: { depth, input } }) =>
    depth === undefined ? (isPrefill ? undefined : input) : depth + 1,
  );
  return crowded.length === 0 && trend && trend.last < 0.9 && trend.highest < 1.05 && lead.numbers.some((n) => n > 1)
    ? { metric: isPrefill ? "prefill_tps" : "decode_tps", reason: "It falls as the context grows, so it is a speed." }
    : null;
}

/** A speed that goes a whole number of times into the sum was worked out from it. */
function isEvenShare(witnesses: Witness[]): boolean {
  const divides = ({ leaf, value, facts, figure, decodeSum }: Witness): boolean => {
    const streams = (figure("output_tps") ?? Number.NaN) / value;
    const isWhole = Math.abs(streams / Math.round(streams) - 1) <= Math.min(2 * roundingOf(leaf), 0.005) + 0.001;
    return isWhole && (facts.concurrency ?? Math.round(streams)) === Math.round(streams) && decodeSum === undefined;
  };
  return witnesses.length > 0 && witnesses.every(divides);
}

/** Whether the rates and times beside it show which of one stream's two speeds it is. */
export function asOneStream({ inquiry, falls, lead, witnesses, crowded, fits, rounding }: Case): Finding | null {
  const { subject, scope, name, stat } = lead.sense;
  const decode = (reason: string): Finding => ({ metric: "decode_tps", reason });
  // Beside the figures of a load, `single_tps` comes from a test of its own, about which they say nothing.
  if (/\bsingle\b/.test(name) && crowded.length > 0) return null;
  const isShare = scope === null && falls && isOfTokens(lead) && (ratioTo(crowded, "output_tps") ?? 1) < 1 / GROWTH;
  const levels = isShare ? witnessesOf(inquiry, inquiry.scope(), lead) : witnesses;
  const alone = levels.filter(({ facts }) => facts.concurrency === 1);
  if ((scope === "stream" || isShare) && (ratioTo(alone, "output_tps") ?? 0) > 1.01)
    return decode("With one stream it exceeds the overall rate, so it leaves out the wait.");
  const toEvenShare = typical(
    crowded,
    ({ value, facts, figure }) => (value * (facts.concurrency ?? Number.NaN)) / (figure("output_tps") ?? Number.NaN),
  );
  // A sum that is not its streams' speeds added up was taken over the wall clock.
  if (scope === "stream" && Math.abs((ratioTo(alone, "output_tps") ?? 0) - 1) < 0.001 && (toEvenShare ?? 1) > GROWTH)
    return { metric: "e2e_tps", reason: "With one stream it equals the rate over the wall clock." };
  const overGap = typical(witnesses, ({ value, figure }) => Math.abs(value * (figure("itl_s") ?? Number.NaN) - 1));
  if (scope === "stream" && (overGap ?? 1) < rounding + 0.003) return decode("It is one over the time between tokens.");
  if (scope === "stream" && fits.length === 0 && isEvenShare(witnesses))
    return { metric: "e2e_tps", reason: "It is an even share of the sum over streams." };
  if ((crowded.length > 0 && scope !== "stream") || (!isOfTokens(lead) && !/speed/.test(name))) return null;
  const toDecode = ratioTo(witnesses, "decode_tps");
  if (subject === "whole") {
    const isWhole = !/total/.test(name) && (toDecode === undefined ? /wall/.test(name) : toDecode <= 1.001);
    return isWhole ? { metric: "e2e_tps", reason: "A speed over the whole request." } : null;
  }
  if (toDecode !== undefined) return null;
  if ((ratioTo(witnesses, "e2e_tps") ?? 0) > 1.001) return decode("It is above the end-to-end speed beside it.");
  const multiples = overWholeRequest(witnesses);
  if (multiples.length === 0) {
    if (!/throughput|\btput/.test(name) && outpacesWait(witnesses)) return PAST_THE_WAIT;
    return witnesses.some(({ figure }) => figure("prefill_tps"))
      ? decode("The speed beside a prefill speed is that of the other phase.")
      : null;
  }
  const excess = median(multiples) - 1;
  const decodeFit = fits.find(({ rate }) => rate === "decode_tps");
  const isNearDecode = decodeFit ? decodeFit === fits[0] && decodeFit.error < 0.1 : excess < 0.5;
  const isAbove = excess > rounding + (stat ? 0.05 : 0.005) && multiples.every((multiple) => multiple > 0.999);
  return isAbove && isNearDecode
    ? decode("It is above the tokens over the whole time, so it leaves out the wait.")
    : null;
}
