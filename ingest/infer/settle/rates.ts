import { mean, median } from "simple-statistics";
import type { MetricId } from "@/lib/metrics/metrics";
import { spread } from "../tree/tree";
import { type Family, familiesOf, numberOf, roundingOf, typical } from "./evidence";
import { askFamily, followGiven, metricRole, settleFamily } from "./figure-roles";
import { conditionRole, type Field, type Inquiry } from "./inquiry";
import { RATES, type Rate } from "./rate-arithmetic";
import type { Case, Finding } from "./rate-case";
import { caseOf, findingFor, possibleRates } from "./rate-meaning";

const FAR_APART = 2;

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

/** The metric of the settled records below, if this figure is their mean or median. */
function fromRecordsBelow(inquiry: Inquiry, { lead }: Family): Finding | null {
  if (lead.sense.stat !== "mean" && lead.sense.stat !== "p50") return null;
  const centreOf = lead.sense.stat === "mean" ? mean : median;
  const sumsUp = (metric: MetricId): boolean => {
    const errors = spread(lead.sample, 20).flatMap((leaf) => {
      const below = leaf.entry.children
        .flatMap(({ leaves }) => leaves)
        .filter(({ slot }) => inquiry.metricOf(slot) === metric);
      const values = below.map(numberOf).filter((value) => value > 0);
      return values.length > 0
        ? Math.abs(centreOf(values) / numberOf(leaf) - 1) - Math.min(roundingOf(leaf), 0.005)
        : [];
    });
    return errors.length > 0 && median(errors) < 0.001;
  };
  const [metric, other] = (["decode_tps", "e2e_tps"] as const).filter(sumsUp);
  return metric && !other ? { metric, reason: "It sums up that figure of the records below it." } : null;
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

/** A sum whose median is far from its mean was sampled moment by moment, and only the mean is the test's. */
function ignoreMomentaryRates(inquiry: Inquiry, { members }: Family): void {
  const [average, middle] = ["mean", "p50"].map((stat) => members.find(({ sense }) => sense.stat === stat)?.numbers[0]);
  if (!average || !middle || Math.max(average / middle, middle / average) < FAR_APART) return;
  for (const member of inquiry.unsettled(members))
    if (member.sense.stat !== "mean") inquiry.ignore(member, "It describes single moments of the test.");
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
        findingFor(found) ??
        (isLastTry ? fromRecordsBelow(inquiry, family) : null) ??
        (isLastTry && found.crowded.length === 0 ? fromNamesake(inquiry, family, all) : null);
      const { metric, target } = finding ?? {};
      if (metric === "output_tps" || metric === "total_tps") ignoreMomentaryRates(inquiry, family);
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
