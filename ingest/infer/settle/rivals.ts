import type { Role } from "@/lib/results/mapping";
import { type Entry, isFilled } from "../tree/tree";
import { SUGGESTS_CACHE_HIT, SUGGESTS_MANY_STREAMS } from "../vocabulary/figures";
import { numberOf, roundingOf } from "./evidence";
import { isHeadline } from "./figure-roles";
import type { Field, Inquiry } from "./inquiry";

const LARGE = 1000;

/** Fields with the same claim would fill the same place of a run. Null for roles that any number may have. */
function claimOf(field: Field, role: Role | null, variants: Set<string>): string | null {
  const [first = ""] = field.sense.name.split(" ");
  if (role?.as === "condition" && role.condition === "nominal_input_tokens" && variants.has(first))
    return `${role.condition} ${first}`;
  if (role?.as === "condition") return /^(label|status|error)$/.test(role.condition) ? null : role.condition;
  if (role?.as !== "metric") return null;
  const { metric, stat, basis, target, phase } = role;
  const extra = field.sense.unknown.join(" ");
  const isOtherTest =
    SUGGESTS_CACHE_HIT.test(extra) || SUGGESTS_MANY_STREAMS.test(extra) ? extra : /\bsingle\b/.test(field.sense.name);
  if (metric === "memory_gib") return `${metric} ${phase}`;
  return [metric, stat, basis, target, phase === "cold", isOtherTest, Boolean(field.sample[0]?.list)].join();
}

/** Of two fields that say the same thing in the same records, keeps the more trusted. */
export function settleRivals(inquiry: Inquiry, given: Set<Field>): void {
  const rankOf = (field: Field): number => {
    const role = inquiry.roleOf(field.slot);
    const isShare = role?.as === "metric" && role.per_device;
    return given.has(field)
      ? -LARGE
      : (inquiry.verdicts.get(field.slot)?.rank ?? 0) +
          (isShare ? LARGE : 0) +
          field.slot.keys.length / LARGE +
          (field.sense.unit ? 0 : 0.5);
  };
  const variants = new Set(inquiry.figures.map(({ sense }) => sense.unknown.join(" ")));
  const winners = new Map<string, Field[]>();
  for (const field of inquiry.fields.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const role = inquiry.roleOf(field.slot);
    const claim = claimOf(field, role, variants);
    if (claim === null || field.sample.length === 0) continue;
    const better = winners.get(claim) ?? [];
    winners.set(claim, better);
    const isIn = ({ slot }: Field, entry: Entry): boolean =>
      entry.leaves.some((leaf) => leaf.slot === slot && isFilled(leaf));
    const isVariant = (other: Field): boolean =>
      role?.as === "metric" &&
      /_(tps|s)$/.test(role.metric) &&
      other.sense.unknown.length > 0 &&
      other.sense.unknown.join() !== field.sense.unknown.join();
    const isItsStatistic = (other: Field): boolean =>
      role?.as === "metric" &&
      role.metric === "memory_gib" &&
      other.sense.stat !== field.sense.stat &&
      rankOf(other) === rankOf(field);
    const rival = better
      .slice(0, 20)
      .find(
        (other) => !isVariant(other) && !isItsStatistic(other) && field.sample.every(({ entry }) => isIn(other, entry)),
      );
    if (!rival || given.has(field)) better.push(field);
    else if (role?.as === "condition" && role.condition === "engine" && field.varies)
      inquiry.settle(field, { as: "setting" }, `The engine is in ${rival.slot.pattern}.`);
    else if (role?.as === "condition") inquiry.verdicts.delete(field.slot);
    else
      inquiry.settle(
        field,
        { as: "ignore", provisional: true },
        `${rival.slot.pattern} gives the same thing more directly.`,
      );
  }
}

/** A lone `peak_tps` that repeats a figure of the sweep would count it twice, and without its workload. */
export function settleRepeats(inquiry: Inquiry, given: Set<Field>): void {
  const settled = inquiry.figures.filter(({ slot }) => /_(tps|s|rps)$/.test(inquiry.metricOf(slot) ?? ""));
  for (const field of inquiry.figures) {
    const verdict = inquiry.verdicts.get(field.slot);
    const isSuspect =
      verdict?.role === null ||
      (verdict?.role?.as === "metric" &&
        (isHeadline(field) || field.sense.context.some((name) => /\b(best|peak|headline|verdict)\b/.test(name))));
    if (!isSuspect || given.has(field) || field.sample.length === 0 || field.sample.length > 20) continue;
    const original = settled
      .slice(0, 100)
      .find(
        (other) =>
          other !== field &&
          !isHeadline(other) &&
          other.sense.quantity === field.sense.quantity &&
          other.sample.length > field.sample.length &&
          field.sample.every((leaf) =>
            other.sample.some(
              (twin) =>
                twin.entry !== leaf.entry &&
                Math.abs(numberOf(twin) / numberOf(leaf) - 1) <= Math.min(roundingOf(leaf), 0.005),
            ),
          ),
      );
    if (original) inquiry.ignore(field, `It repeats a value of ${original.slot.pattern}.`);
  }
}
