import type { MetricId } from "@/lib/metrics";
import { type Family, familiesOf, trendAlong, typical, type Witness, witnessesOf } from "./evidence";
import { askFamily, followGiven, metricRole, settleFamily } from "./figure-roles";
import { conditionRole, type Field, type Inquiry } from "./inquiry";
import { type Fit, FORMULAS, fitsOf, RATES, type Rate, roundingIn } from "./rate-arithmetic";

interface Finding {
  /** Null: not a figure that is stored. */
  metric: MetricId | null;
  reason: string;
  target?: string;
}

/** What is known about one rate. */
interface Case {
  inquiry: Inquiry;
  lead: Field;
  witnesses: Witness[];
  /** The witnesses with several streams. */
  crowded: Witness[];
  /** It rises with the number of streams, which one stream's speed does not. */
  grows: boolean;
  fits: Fit[];
  rounding: number;
}

const GROWTH = 1.3;
const byName = (metric: MetricId): Finding => ({ metric, reason: "By its name." });
const GROWING: Finding = { metric: "output_tps", reason: "It grows with the number of streams, so it is their sum." };

function possibleRates({ sense }: Field): readonly Rate[] {
  const isTokens = /tps|tokens/.test(sense.name) || (sense.subject !== null && sense.subject !== "whole");
  return RATES.filter((rate) => {
    if (rate === "request_rps") return !isTokens && sense.scope !== "stream";
    if (rate === "prefill_tps") return sense.subject === null && sense.scope !== "all";
    if (rate === "total_tps") return sense.subject !== "decode" && sense.subject !== "output";
    return rate === "output_tps" ? sense.scope !== "stream" : sense.scope !== "all";
  });
}

function caseOf(inquiry: Inquiry, lead: Field): Case {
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
    grows: (trend?.highest ?? 0) >= GROWTH,
    fits,
    rounding: roundingIn(inquiry, witnesses),
  };
}

/** The one meaning that the arithmetic supports, if there is just one. */
function byArithmetic({ fits, rounding, lead, crowded, grows }: Case): Finding | null {
  const [best, second] = fits.filter(({ rate }) => !(grows && (rate === "decode_tps" || rate === "e2e_tps")));
  if (!best) return null;
  // Means of ratios differ a little from ratios of means, and streams never overlap perfectly.
  const isSum = best.rate === "output_tps" || best.rate === "total_tps" || best.rate === "request_rps";
  const isAveraged = lead.sense.stat !== null || crowded.length > 0;
  const slack = isSum && crowded.length > 0 ? 0.08 : isAveraged ? 0.015 : second ? 0.01 : 0.002;
  if (best.error > Math.min(rounding, 0.015) + slack) return null;
  const isClear = !second || (second.error > 2.5 * best.error + 1e-5 && second.error > rounding / 2);
  return isClear ? { metric: best.rate, reason: FORMULAS[best.rate] } : null;
}

function ratioTo(witnesses: Witness[], metric: MetricId): number | undefined {
  return typical(witnesses, ({ value, figure }) => value / (figure(metric) ?? Number.NaN));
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
  const rounding = roundingIn(inquiry, witnesses);
  if ((overWhole ?? 1) < Math.min(rounding, 0.01) + 0.003)
    return { metric: null, reason: "Prompt tokens over the whole time, generation included: not a prefill speed." };
  const isSummed = scope === "all" || (grows && scope === null);
  if (!/prefill/.test(name) && (isSummed || (crowded.length > 0 && /input|throughput/.test(name) && scope === null)))
    return null;
  return isSummed ? { ...byName("prefill_tps"), target: "all_streams" } : byName("prefill_tps");
}

/** A name that says decode or end-to-end holds unless the numbers contradict it. */
function namedRate(found: Case, named: "decode_tps" | "e2e_tps"): Finding | null {
  const { lead, rounding, crowded, grows } = found;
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
  if (best && best.rate !== named && best.rate !== "total_tps") {
    const isExact = best.error <= Math.min(rounding, 0.003) + 0.0005;
    const isWeakTime = own === undefined && best.rate === "e2e_tps" && rounding > 0.003;
    const isContradicted = own === undefined || own > 3 * best.error + rounding + 0.003;
    const isOneStreamSum = best.rate === "output_tps" && crowded.length === 0;
    if (isExact && isContradicted && !isWeakTime && !isOneStreamSum)
      return { metric: best.rate, reason: `${FORMULAS[best.rate]} Its name says otherwise.` };
  }
  const maybeSummed =
    crowded.length > 0 && lead.sense.scope === null && /throughput|tput|total|overall/.test(lead.sense.name);
  return maybeSummed ? byArithmetic(found) : byName(named);
}

/** What the rates beside it, and how it moves, say about a rate that no formula fits. */
function byCompany({ inquiry, lead, witnesses, crowded, grows, fits }: Case): Finding | null {
  const { subject, scope, name } = lead.sense;
  const isTokens = /tps|tokens/.test(name) || subject === "output";
  const [toDecode, toE2e, toOutput] = [
    ratioTo(witnesses, "decode_tps"),
    ratioTo(witnesses, "e2e_tps"),
    ratioTo(witnesses, "output_tps"),
  ];
  const isThroughput = /throughput|tput/.test(name);
  if (scope !== "stream" && /total/.test(name) && (toOutput ?? 0) > 1.01)
    return { metric: "total_tps", reason: "A total above the output throughput beside it." };
  const mayCountPrompts =
    /total/.test(name) && witnesses.some(({ facts }) => facts.input) && !fits.some(({ rate }) => rate === "total_tps");
  if (scope === "all" && !mayCountPrompts) return byName("output_tps");
  if (scope === "stream") {
    const alone = witnesses.filter(({ facts }) => facts.concurrency === 1);
    if ((ratioTo(alone, "output_tps") ?? 0) > 1.01)
      return {
        metric: "decode_tps",
        reason: "With one stream it exceeds the overall rate, so it leaves out the wait.",
      };
  } else if (isTokens && toOutput === undefined && !mayCountPrompts) {
    if (grows) return GROWING;
    if (crowded.length > 0 && (toDecode ?? toE2e ?? 0) > GROWTH)
      return { metric: "output_tps", reason: "It is well above one stream's speed." };
    const hasRequestRate = witnesses.some(({ figure }) => figure("request_rps"));
    if (subject === "output" && (isThroughput || (hasRequestRate && crowded.length > 0))) return byName("output_tps");
  }
  if ((crowded.length > 0 && scope !== "stream") || (!isTokens && !/speed/.test(name))) return null;
  if (
    subject === "whole" &&
    !/total/.test(name) &&
    (toDecode ?? 1) <= 1.001 &&
    (toDecode !== undefined || /wall/.test(name))
  )
    return { metric: "e2e_tps", reason: "A speed over the whole request." };
  if (subject === "whole" || toDecode !== undefined) return null;
  if ((toE2e ?? 0) > 1.001) return { metric: "decode_tps", reason: "It is above the end-to-end speed beside it." };
  const overWhole = witnesses.flatMap(
    ({ value, tally, figure }) => (value * (figure("e2e_s") ?? Number.NaN)) / (tally.output_tokens ?? Number.NaN) || [],
  );
  const excess =
    (typical(
      witnesses,
      ({ value, tally, figure }) => (value * (figure("e2e_s") ?? Number.NaN)) / (tally.output_tokens ?? Number.NaN),
    ) ?? 0) - 1;
  const [best] = fits;
  const isNearDecode =
    best?.rate === "decode_tps" ? best.error < 0.1 : excess < 0.5 && !fits.some(({ rate }) => rate === "decode_tps");
  if (
    excess > roundingIn(inquiry, witnesses) + (lead.sense.stat ? 0.05 : 0.005) &&
    overWhole.every((ratio) => ratio > 0.999) &&
    isNearDecode
  ) {
    return { metric: "decode_tps", reason: "It is above the tokens over the whole time, so it leaves out the wait." };
  }
  const hasPrefill = witnesses.some(({ figure }) => figure("prefill_tps"));
  return hasPrefill && overWhole.length === 0
    ? { metric: "decode_tps", reason: "The speed beside a prefill speed is that of the other phase." }
    : null;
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

function findingFor(found: Case): Finding | null {
  const { subject, scope, quantity, unknown } = found.lead.sense;
  if (quantity === "request_rate")
    return unknown.every((word) => /^(achieved|completed|successful)$/.test(word))
      ? byName("request_rps")
      : { metric: null, reason: "A rate of some requests only." };
  if (quantity === null)
    return byArithmetic({
      ...found,
      fits: fitsOf(found.witnesses, subject === "prefill" ? ["prefill_tps"] : ["decode_tps"], true),
    });
  if (unknown.some((word) => /^\d/.test(word))) {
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
  if (subject === "decode" || subject === "e2e")
    return scope === "all" ? byName("output_tps") : namedRate(found, `${subject}_tps`);
  return byArithmetic(found) ?? byCompany(found);
}

function answersFor({ lead, crowded, fits }: Case): MetricId[] {
  if (lead.sense.subject === "prefill") return ["prefill_tps"];
  const usual: Rate[] =
    crowded.length > 0 && lead.sense.scope !== "stream"
      ? ["output_tps", "total_tps", "decode_tps", "e2e_tps", "request_rps"]
      : [...RATES];
  const near = fits.filter(({ error }) => error < 0.1).map(({ rate }) => rate);
  return [...new Set([...near, ...usual])].filter((rate) => possibleRates(lead).includes(rate)).slice(0, 4);
}

/** The metric of a settled family of the same name whose values surround this one's, as trials do their mean. */
function fromNamesake(inquiry: Inquiry, family: Family, all: Family[]): Finding | null {
  const [value = 0] = family.lead.numbers;
  const namesake = all.find(
    ({ name, lead }) =>
      name === family.name &&
      /^(decode|e2e)_tps$/.test(inquiry.metricOf(lead.slot) ?? "") &&
      value >= 0.9 * Math.min(...lead.numbers) &&
      value <= 1.1 * Math.max(...lead.numbers),
  );
  return namesake
    ? {
        metric: inquiry.metricOf(namesake.lead.slot),
        reason: `It is the same figure as ${namesake.lead.slot.pattern}.`,
      }
    : null;
}

/** A count that gives the sum over streams when divided by the test's duration was itself a sum. */
function markSummedTokens({ inquiry, crowded }: Case, given: Set<Field>): void {
  const error = typical(crowded, ({ value, tally }) =>
    Math.abs((value * (tally.duration ?? Number.NaN)) / (tally.output_tokens ?? Number.NaN) - 1),
  );
  if ((error ?? 1) > 0.02) return;
  for (const field of inquiry.withCondition("output_tokens")) {
    const isBeside = crowded[0]?.neighbours.some(({ slot }) => slot === field.slot);
    if (isBeside && !given.has(field))
      inquiry.settle(
        field,
        conditionRole("total_output_tokens"),
        "Over the duration it gives the throughput of all streams.",
      );
  }
}

/** Settles every speed. One that is settled is evidence for those beside it, so the unclear ones are tried again. */
export function settleRates(inquiry: Inquiry, given: Set<Field>): void {
  const isRate = ({ sense }: Field): boolean =>
    /rate/.test(sense.quantity ?? "") || (sense.quantity === null && /^(prefill|decode)$/.test(sense.subject ?? ""));
  const clarity = ({ lead: { sense } }: Family): number =>
    Number(
      sense.quantity === "request_rate" || sense.scope === "all" || /prefill|decode|e2e/.test(sense.subject ?? ""),
    );
  const all = familiesOf(inquiry.figures.filter(isRate)).sort((a, b) => clarity(b) - clarity(a));
  let open = all.filter((family) => !followGiven(inquiry, family));
  for (const isLastTry of [false, true]) {
    open = open.filter((family) => {
      const found = caseOf(inquiry, family.lead);
      const finding =
        findingFor(found) ?? (isLastTry && found.crowded.length === 0 ? fromNamesake(inquiry, family, all) : null);
      const { metric, target } = finding ?? {};
      if (finding)
        settleFamily(
          inquiry,
          family,
          (member) => (metric ? metricRole(member, metric, member.sense.unit, target) : { as: "ignore" }),
          finding.reason,
        );
      else if (isLastTry) {
        const answers = answersFor(found).map((answer) => metricRole(family.lead, answer, family.lead.sense.unit));
        askFamily(
          inquiry,
          family,
          "Its name could mean several speeds, and the file's numbers do not tell which.",
          answers,
        );
      }
      if (metric === "output_tps") markSummedTokens(found, given);
      return !finding;
    });
  }
}
