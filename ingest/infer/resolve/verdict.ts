import { isMetric, METRICS, type MetricId } from "@/lib/metrics/metrics";
import type { Evidence } from "@/lib/results/evidence";
import type { Role } from "@/lib/results/mapping";
import type { Condition } from "@/lib/workload/conditions";
import { type Field, isCentre, isFigure, says } from "../fields/field";
import type { Slot } from "../tree/tree";
import { PEAK_METRICS } from "../vocabulary/figures";

/** What a field can be. `unknown` leaves it to a person, with no best reading. */
export type Meaning = MetricId | Condition | "setting" | "ignore" | "unknown";

export interface Verdict {
  /** Null where there is not even a best reading. */
  role: Role | null;
  evidence: Evidence;
  rule: string | null;
  reason: string;
  /** What else a guessed field may be. */
  alternatives?: Role[];
  /** The unit, if it is no guess, which it may be although the meaning is one. */
  firmUnit?: string;
}

export type Verdicts = Map<Slot, Verdict>;

export function meaningOf(role: Role | null | undefined): Meaning | undefined {
  return role?.as === "metric" ? role.metric : role?.as === "condition" ? role.condition : role?.as;
}

/** A field's role under a meaning, with whatever else its own name says. */
export function roleOf(field: Field, meaning: Meaning, unit?: string, target?: string): Role | null {
  if (meaning === "unknown") return null;
  if (meaning === "setting" || meaning === "ignore") return { as: meaning };
  if (meaning === "label") return { as: "condition", condition: meaning, provisional: true };
  if (!isMetric(meaning)) {
    // Only the centre of a phase's time is of use.
    if (isFigure(field) && !isCentre(field)) return { as: "ignore", provisional: true };
    return { as: "condition", condition: meaning as Condition, ...(unit && { unit }) };
  }
  const { basis, phase } = field;
  const { unit: ownUnit, workload } = METRICS[meaning];
  const isPeak = says(field, "headline") && PEAK_METRICS.has(meaning);
  if (isPeak && !isCentre(field) && field.stat !== "max") return { as: "ignore", provisional: true };
  const stat = isPeak ? "max" : field.stat;
  return {
    as: "metric",
    metric: meaning,
    unit: unit ?? ownUnit,
    ...(stat && { stat }),
    ...(basis && workload !== "any" && { basis }),
    ...(target && { target }),
    ...(phase && { phase }),
    ...(says(field, "perDevice") && workload === "peak" && { per_device: true }),
  };
}

/** The role of another statistic of the figure that has this one. */
export function carriedOver(role: Role, field: Field): Role | null {
  if (role.as !== "metric")
    return role.as === "condition" ? roleOf(field, role.condition, role.unit) : { as: "ignore" };
  const { stat: _, ...shared } = role;
  const own = roleOf(field, role.metric, role.unit);
  return own?.as === "metric" ? { ...own, ...shared } : own;
}
