import type { MetricId } from "@/lib/metrics/metrics";
import { hasLooseNumber } from "../names/parse-name";
import { byConvention } from "./conventions";
import { isOfTokens, ratioTo, trendAlong, typical, type Witness, witnessesOf } from "./evidence";
import type { Field, Inquiry } from "./inquiry";
import { asOneStream, byFallingWithContext, outpacesWait, PAST_THE_WAIT } from "./one-stream";
import { FORMULAS, fitsOf, isMixed, RATES, type Rate, roundingIn } from "./rate-arithmetic";
import type { Case, Finding } from "./rate-case";
import {
  dwarfsOneStream,
  exceedsOutput,
  GROWTH,
  growsWithRequests,
  isBatched,
  isBelowPrompts,
  isOverPhase,
  isPartOfTotal,
  leavesOutPrompts,
  outrunsOneStream,
  poolsRequests,
} from "./sums";

const byName = (metric: MetricId): Finding => ({ metric, reason: "By its name." });
const GROWING: Finding = { metric: "output_tps", reason: "It grows with the number of streams, so it is their sum." };

const ABOVE_OUTPUT: Finding = { metric: "total_tps", reason: "A total above the output throughput beside it." };

export function possibleRates({ sense }: Field): readonly Rate[] {
  const isTokens = /tps|tokens/.test(sense.name) || (sense.subject !== null && sense.subject !== "whole");
  return RATES.filter((rate) => {
    if (rate === "request_rps") return !isTokens && sense.scope !== "stream";
    if (rate === "prefill_tps") return sense.subject === null && sense.scope !== "all";
    if (rate === "total_tps")
      return sense.subject !== "decode" && sense.subject !== "output" && sense.scope !== "stream";
    return rate === "output_tps" ? sense.scope !== "stream" : sense.scope !== "all";
  });
}

export function caseOf(inquiry: Inquiry, lead: Field): Case {
  const all = witnessesOf(inquiry, inquiry.scope(), lead, 120);
  const crowded = all.filter(({ facts }) => (facts.concurrency ?? 1) > 1 || facts.rate);
  const isPerStream = lead.sense.scope === "stream";
  const trend = trendAlong(all, ({ facts }) => facts.concurrency ?? facts.rate);
  // With one stream a sum and its only term are equal, so those records decide nothing.
  const witnesses = crowded.length > 0 && !isPerStream ? crowded : all;
  const fits = fitsOf(witnesses, possibleRates(lead), isPerStream);
  return {
    inquiry,
    lead,
    witnesses,
    crowded,
    grows: (trend?.highest ?? 0) >= GROWTH || growsWithRequests(inquiry, all),
    falls: (trend?.highest ?? 2) <= 1.02,
    fits,
    rounding: roundingIn(inquiry, witnesses),
  };
}

/** The one meaning that the arithmetic supports, if there is just one. */
function byArithmetic({ fits, rounding, lead, witnesses, crowded, grows }: Case): Finding | null {
  const [best, second] = fits.filter(({ rate }) => !(grows && (rate === "decode_tps" || rate === "e2e_tps")));
  if (!best) return null;
  // Means of ratios differ a little from ratios of means, and streams never overlap perfectly.
  const isSum = best.rate === "output_tps" || best.rate === "total_tps" || best.rate === "request_rps";
  const isAveraged = lead.sense.stat !== null || crowded.length > 0;
  const slack = isSum && crowded.length > 0 ? 0.08 : isAveraged ? 0.015 : second ? 0.01 : 0.002;
  if (best.error > Math.min(rounding, 0.015) + slack) return null;
  const isClear = !second || (second.error > 2.5 * best.error + 1e-5 && second.error > rounding / 2);
  return isClear && !isMixed(witnesses, best.rate, rounding)
    ? { metric: best.rate, reason: FORMULAS[best.rate] }
    : null;
}

function promptRate({ inquiry, lead, witnesses, grows, crowded }: Case): Finding | null {
  const { name, scope } = lead.sense;
  const isEmbedding =
    witnesses.length > 0 && witnesses.every(({ facts }) => /embed|bge|minilm|\be5\b/i.test(facts.model ?? ""));
  if (isEmbedding) return { metric: "embed_tps", reason: "The input speed of an embedding model." };
  const overWhole = typical(witnesses, ({ value, facts, tally, figure }) => {
    const tokens =
      tally.total_input_tokens ??
      (facts.input ?? Number.NaN) * (tally.completed ?? tally.requests ?? facts.concurrency ?? 1);
    const time = tally.duration ?? figure("e2e_s") ?? Number.NaN;
    const generates = (facts.output ?? 0) > 16 && (figure("ttft_s") ?? 0) < 0.9 * time;
    return generates ? Math.abs((value * time) / tokens - 1) : undefined;
  });
  const overRequests = typical(witnesses, ({ value, facts, figure }) =>
    (facts.output ?? 0) > 1
      ? Math.abs(((figure("request_rps") ?? Number.NaN) * (facts.input ?? Number.NaN)) / value - 1)
      : undefined,
  );
  const rounding = roundingIn(inquiry, witnesses);
  const slack = /\bwall\b/.test(name) ? 0.05 : Math.min(rounding, 0.01) + 0.003;
  if (Math.min(overWhole ?? 1, overRequests ?? 1) < slack || isPartOfTotal(inquiry, witnesses))
    return { metric: null, reason: "Prompt tokens over the whole time, generation included: not a prefill speed." };
  const isSummed =
    scope === "all" ||
    (grows && scope === null) ||
    isOverPhase(crowded, "prefill") ||
    dwarfsOneStream(
      inquiry,
      lead,
      crowded.map((witness) => ({ ...witness, figure: () => undefined })),
    );
  const isOfLoadTest = witnesses.some(({ figure }) => figure("request_rps"));
  if (
    !/prefill/.test(name) &&
    !isOverPhase(crowded, "prefill") &&
    (isSummed || (crowded.length > 0 && (isOfLoadTest || /input|throughput/.test(name)) && scope === null))
  )
    return null;
  return isSummed ? { ...byName("prefill_tps"), target: "all_streams" } : byName("prefill_tps");
}

/** A name that says decode or end-to-end holds unless the numbers contradict it. */
function namedRate(found: Case, named: "decode_tps" | "e2e_tps"): Finding | null {
  const { lead, rounding, crowded, grows, falls } = found;
  // That the sum over streams is a multiple of it says nothing against its name.
  const alone = found.witnesses.map((witness) => ({
    ...witness,
    speeds: [],
    figure: (metric: MetricId) => (metric === "output_tps" ? undefined : witness.figure(metric)),
  }));
  const fits = fitsOf(alone, possibleRates(lead), false);
  const [best] = fits;
  const own = fits.find(({ rate }) => rate === named)?.error;
  if (grows && lead.sense.scope !== "stream") return GROWING;
  if (dwarfsOneStream(found.inquiry, lead, found.witnesses))
    return { metric: "output_tps", reason: "It is several times the speed of one stream beside it." };
  if (best && best.rate !== named && best.rate !== "total_tps") {
    const isExact = best.error <= Math.min(rounding, 0.003) + 0.0005;
    const isWeakTime = own === undefined && best.rate === "e2e_tps" && rounding > 0.003;
    const isContradicted = own === undefined || own > 3 * best.error + rounding + 0.003;
    const isOneStreamSum = best.rate === "output_tps" && crowded.length === 0;
    if (isExact && isContradicted && !isWeakTime && !isOneStreamSum)
      return { metric: best.rate, reason: `${FORMULAS[best.rate]} Its name says otherwise.` };
  }
  // A server's clients time their own streams, but a script that runs a batch usually reports the whole batch.
  const isOfBatch = !falls && isBatched(found.inquiry) && ratioTo(crowded, "output_tps") === undefined;
  const maybeSummed =
    crowded.length > 0 &&
    lead.sense.scope === null &&
    (isOfBatch || (!falls && /throughput|\btput|total|overall/.test(lead.sense.name)));
  return maybeSummed ? byArithmetic(found) : byName(named);
}

/** Whether the name, the trend or the rates beside it show a sum over streams. */
function asSum({ inquiry, lead, witnesses, crowded, grows, falls, fits }: Case): Finding | null {
  const { subject, scope, name } = lead.sense;
  if (scope === "stream") return null;
  const toOutput = ratioTo(witnesses, "output_tps");
  if (/total/.test(name)) {
    if ((toOutput ?? 0) > 1.01) return ABOVE_OUTPUT;
    const mayCountPrompts =
      subject !== "output" &&
      witnesses.some(({ facts }) => facts.input) &&
      (lead.sense.stat !== null || !fits.some(({ rate }) => rate === "total_tps"));
    if (mayCountPrompts) return null;
  }
  if (scope === "all") return byName("output_tps");
  if (!isOfTokens(lead) || toOutput !== undefined) return null;
  if (grows) return GROWING;
  if (subject === null && lead.sense.stat === null && /throughput|\btput/.test(name) && isBelowPrompts(witnesses))
    return { metric: "output_tps", reason: "Beside a request rate it is a sum, and too low to count the prompts." };
  const toOneStream = ratioTo(witnesses, "decode_tps") ?? ratioTo(witnesses, "e2e_tps") ?? 0;
  if ((crowded.length > 0 && toOneStream > GROWTH) || (subject === null && outrunsOneStream(inquiry, crowded)))
    return { metric: "output_tps", reason: "It is well above one stream's speed." };
  // A level has one sum, but a mean or median is usually of its streams' speeds.
  const isOfLevel = lead.sense.stat === null && !falls && !lead.sample[0]?.list;
  const isOfLoadTest = (crowded.length > 0 && isOfLevel) || witnesses.some(({ figure }) => figure("request_rps"));
  return subject === "output" && (/throughput|\btput/.test(name) || isOfLoadTest) ? byName("output_tps") : null;
}

/** A bare `tps` in a test of prefill may still be the speed of generation. */
function againstItsSection(found: Case): Finding | null {
  if (/prefill|prompt|input|\bin\b|evaluated|ttft/.test(found.lead.sense.name)) return null;
  const finding = byArithmetic({
    ...found,
    fits: fitsOf(found.witnesses, ["prefill_tps", "decode_tps", "e2e_tps"], false),
  });
  return finding?.metric === "prefill_tps" ? null : finding;
}

/** Several records of one level, each with a plain count over a time, may be its requests or its repeats. */
function mayBeOneRequest({ lead, crowded, witnesses, grows }: Case): boolean {
  const { scope, stat, name } = lead.sense;
  if (grows || scope !== null || stat !== null || /throughput|\btput|total|overall/.test(name)) return false;
  const isPlain = ({ tally, speeds }: Witness): boolean =>
    Boolean(tally.output_tokens && tally.duration) && !tally.total_output_tokens && speeds.length === 0;
  return crowded.length > new Set(witnesses.map(({ facts }) => facts.concurrency)).size && crowded.every(isPlain);
}

/** What a rate is; null if nothing in the file settles it. */
export function findingFor(found: Case): Finding | null {
  const { subject, scope, quantity, unknown } = found.lead.sense;
  if (quantity === "request_rate")
    return unknown.every((word) => /^(achieved|completed|successful)$/.test(word))
      ? byName("request_rps")
      : { metric: null, reason: "A rate of some requests only." };
  const isGivenElsewhere = found.inquiry.figures.some(
    ({ sense }) => sense.subject === subject && sense.quantity === "rate",
  );
  if (quantity === null && isGivenElsewhere)
    return { metric: null, reason: "It has no unit, and another field gives this speed." };
  if (quantity === null)
    return (
      byArithmetic({
        ...found,
        fits: fitsOf(found.witnesses, subject === "prefill" ? ["prefill_tps"] : ["decode_tps"], true),
      }) ?? byFallingWithContext(found)
    );
  if (hasLooseNumber(found.lead.sense)) {
    const isTrial =
      subject !== null &&
      found.inquiry.figures.some(
        ({ sense }) => sense.subject === subject && sense.quantity === quantity && sense.stat !== null,
      );
    return isTrial ? { metric: null, reason: "One trial of a figure whose statistics are given." } : null;
  }
  if (subject === "embed") return byName("embed_tps");
  if (subject === "prefill") return againstItsSection(found) ?? promptRate(found);
  if (subject === "load") return { metric: null, reason: "Not a speed that is stored." };
  if (subject === "decode" || subject === "e2e") {
    if (scope === "all")
      return poolsRequests(found.inquiry, found.witnesses)
        ? { metric: null, reason: "It pools requests that ran one after another, and their mean is given too." }
        : byName("output_tps");
    const finding = namedRate(found, `${subject}_tps`);
    const isOfPhase =
      subject === "decode" && finding?.metric === "output_tps" && leavesOutPrompts(found.inquiry, found.crowded);
    return isOfPhase ? { ...finding, target: "decode_phase" } : finding;
  }
  if (found.fits[0] && isMixed(found.witnesses, found.fits[0].rate, found.rounding)) return null;
  if (mayBeOneRequest(found)) return null;
  if (exceedsOutput(found.inquiry, found.lead, found.witnesses)) return ABOVE_OUTPUT;
  const computed = byArithmetic(found);
  if (computed?.metric === "e2e_tps" && scope === "stream" && outpacesWait(found.witnesses)) return PAST_THE_WAIT;
  return computed ?? asSum(found) ?? asOneStream(found) ?? byConvention(found.inquiry, found.lead);
}
