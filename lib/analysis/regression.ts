import { z } from "zod";
import { groupBy } from "../collections";
import { figureSchema } from "../figure";
import { isMetric, METRICS } from "../metrics";
import type { Observation } from "../summary/observation";
import { reduce } from "../summary/reduce";
import { verdictOf } from "./change";
import { isComparable, workloadKey } from "./history";

export const comparisonSchema = z.object({
  metric: z.string(),
  target: z.string().nullable(),
  before: figureSchema.nullable().describe("The latest stored figure at this workload, on the same clock."),
  after: figureSchema,
  verdict: z.enum(["better", "worse", "level", "new"]),
});
export type Comparison = z.infer<typeof comparisonSchema>;

const FAILURES = new Set(["failed-requests", "no-output"]);

/** Load time, power and temperature move with the disk cache and the room, so only speeds and latencies are held to their past. */
function isChecked(observation: Observation): boolean {
  const { metric } = observation.measurement;
  return isMetric(metric) && METRICS[metric].workload !== "any" && isComparable(observation);
}

/** Holds a setup's new figures against its stored ones. Requests that now fail are a regression too. */
export function compareWithHistory(fresh: Observation[], stored: Observation[]): Comparison[] {
  const keyOf = (observation: Observation): string => `${workloadKey(observation)}\n${observation.measurement.basis}`;
  const history = groupBy(
    stored.filter((observation) => observation.rankable && isChecked(observation)),
    keyOf,
  );
  return [...groupBy(fresh.filter(isChecked), keyOf)].flatMap(([key, group]): Comparison[] => {
    const { metric = "", target = null } = group[0]?.measurement ?? {};
    const [earlier, after] = [history.get(key), reduce(group)];
    if (!earlier) return [{ metric, target, before: null, after, verdict: "new" }];
    const before = reduce(earlier);
    if (after.rankable) return [{ metric, target, before, after, verdict: verdictOf(metric, before, after) }];
    return after.marks.some(({ code }) => FAILURES.has(code))
      ? [{ metric, target, before, after, verdict: "worse" }]
      : [];
  });
}
