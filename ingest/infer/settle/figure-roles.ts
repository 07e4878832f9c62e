import { METRICS, type MetricId } from "@/lib/metrics/metrics";
import type { Role } from "@/lib/results/mapping";
import type { MetricRole } from "../apply/measurements";
import { HEADLINE_WORDS } from "../vocabulary/figures";
import type { Family } from "./evidence";
import { CENTRES } from "./evidence";
import type { Field, Inquiry } from "./inquiry";

/** The role of a field as this metric, with whatever else its name says. */
export function metricRole(
  { sense }: Field,
  metric: MetricId,
  unit?: string | null,
  target?: string | null,
): MetricRole {
  const { stat, basis, phase, name } = sense;
  const isTimed = /^(tok\/s|s)$/.test(METRICS[metric].unit);
  return {
    as: "metric",
    metric,
    unit: unit ?? METRICS[metric].unit,
    ...(stat && { stat }),
    ...(basis && isTimed && metric !== "load_s" && { basis }),
    ...(target && { target }),
    ...(phase && { phase }),
    ...(name.includes("perdevice") && /^(output|total)_tps$/.test(metric) && { per_device: true }),
  };
}

export function isHeadline({ sense }: Field): boolean {
  return sense.name.split(" ").some((word) => HEADLINE_WORDS.has(word));
}

export function settleFamily(inquiry: Inquiry, family: Family, roleOf: (member: Field) => Role, reason: string): void {
  for (const member of inquiry.unsettled(family.members)) {
    const role = roleOf(member);
    const isCentre = CENTRES.includes(member.sense.stat);
    const rank =
      member.sense.unknown.length * 4 +
      (member.sense.phase === "warm" ? -0.25 : 0) +
      (isHeadline(member) ? 2 : 0) +
      // Of several runs' p95, the median stands for the figure and the highest does not.
      (/^p\d/.test(member.sense.stat ?? "") && /\b(min|max)\b/.test(member.sense.name) ? 1 : 0) +
      (/\b(est|estimated|approx)\b/.test(member.sense.name) ? 1 : 0);
    if (role.as === "condition" && !isCentre)
      inquiry.ignore(member, "A statistic of a time that is only used for arithmetic.");
    else inquiry.settle(member, role, reason, rank);
  }
}

/** One question stands for the whole family. */
export function askFamily(inquiry: Inquiry, family: Family, reason: string, answers: Role[]): void {
  for (const member of inquiry.unsettled(family.members)) {
    if (member.numbers.every((number) => number <= 0) && member === family.lead) return;
    if (member === family.lead) inquiry.ask(member, reason, answers);
    else
      inquiry.verdicts.set(member.slot, {
        role: null,
        reason: `Follows the answer about ${family.lead.slot.pattern}.`,
      });
  }
}

/** Gives a family the role that one of its members was given. Returns whether there was one. */
export function followGiven(inquiry: Inquiry, family: Family): boolean {
  const roles = family.members.flatMap(({ slot }) => inquiry.roleOf(slot) ?? []);
  const given = roles.find((role) => role.as === "metric") ?? inquiry.roleOf(family.lead.slot);
  if (!given) return false;
  const follow = (member: Field): Role =>
    given.as === "metric"
      ? {
          ...metricRole(member, given.metric, given.unit, given.target),
          ...(given.basis && { basis: given.basis }),
          ...(given.phase && { phase: given.phase }),
        }
      : { as: "ignore" };
  settleFamily(inquiry, family, follow, "It goes with a field that the mapping names.");
  return true;
}
