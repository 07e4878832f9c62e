import type { MetricId } from "@/lib/metrics";
import { type Family, familiesOf, typical } from "./evidence";
import { askFamily, followGiven, metricRole, settleFamily } from "./figure-roles";
import { conditionRole, type Field, type Inquiry } from "./inquiry";
import { RATES, type Rate } from "./rate-arithmetic";
import { type Case, caseOf, type Finding, findingFor, possibleRates } from "./rate-meaning";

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
