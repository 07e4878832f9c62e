import { z } from "zod";
import { workloadKindOf } from "../boards/board";
import { type Figure, figureSchema } from "../boards/figure";
import { isWarm, type Observation } from "../summary/observation";
import { OUTDATED } from "../summary/outdated";
import { reduce } from "../summary/reduce";
import type { Sitting } from "../summary/sittings";
import { isOlderRelease } from "../summary/versions";
import { counterpartsOf, workloadsOf } from "../summary/workloads";
import { groupBy, minBy, narrowed, unique } from "../util/collections";
import { areSameLengths, isRound, type Lengths, lengthsOf } from "../workload/lengths";
import { distanceFromPreferred, levelOrder } from "../workload/workload";
import { areOtherClocks, changeOf, unlikeSchema } from "./change";

export const stepSchema = z.object({
  figure: figureSchema,
  ratio: z.number().nullable().describe("To the step before. Null for the first, and where the two do not compare."),
  verdict: z.enum(["better", "worse", "level"]).nullable(),
  unlike: unlikeSchema.optional(),
});
export type Step = z.infer<typeof stepSchema>;

/** Observations with one key measure the same thing at the same load, in the same classes of length. */
export function workloadKey({
  measurement: { metric, target },
  level,
  contextClass,
  outputClass,
}: Observation): string {
  const kind = workloadKindOf(metric);
  const output = kind === "request" || kind === "peak" || metric === "e2e_tps" ? outputClass : "";
  return kind === "any" ? `${metric}\n${target}` : [metric, target, level, contextClass, output].join("\n");
}

export function isComparable(observation: Observation): boolean {
  const kind = workloadKindOf(observation.measurement.metric);
  return kind === "any" || (kind !== null && isWarm(observation));
}

interface Result {
  sitting: Sitting;
  figure: Figure;
}

/** Judges a figure against the latest before it that it compares with. */
function stepOf(metric: string, { sitting, figure }: Result, earlier: Result[]): Step {
  const usable = earlier.filter(
    (other) =>
      other.figure.rankable &&
      other.sitting.future === sitting.future &&
      !areOtherClocks(other.figure.basis, figure.basis),
  );
  const lengths = lengthsOf(figure);
  const alike = isRound(lengths.output)
    ? narrowed(usable, (other) => areSameLengths(lengthsOf(other.figure), lengths))
    : usable;
  // After an old build was tried again, the next new one is held against where the setup stood.
  const before = sitting.rerun ? alike.at(-1) : minBy(alike, (other) => -other.sitting.recency);
  if (!before || !figure.rankable) return { figure, ratio: null, verdict: null };
  const change = changeOf(metric, before.figure, figure);
  if (!isOlderRelease(sitting.release, before.sitting.release)) return { figure, ...change };
  return { figure, ratio: change.ratio, verdict: null, unlike: "version" };
}

/** One figure per sitting that has this test, oldest first. */
function stepsOf(metric: string, observations: Observation[], lengths: Lengths): Step[] {
  const results = [...groupBy(observations, ({ sitting }) => sitting)]
    .sort(([a], [b]) => a.step - b.step)
    .flatMap(([sitting, own]): Result[] => {
      const counterparts = counterpartsOf(lengths, own);
      if (counterparts.length === 0) return [];
      // The barred results come along, so that the figure says what was left out of it.
      const isLeftOut = (found: Observation): boolean => found.tier > (counterparts[0]?.tier ?? 0);
      const figure = reduce(counterparts.concat(own.filter(isLeftOut)));
      return [{ sitting, figure: { ...figure, marks: figure.marks.filter(({ code }) => !OUTDATED.has(code)) } }];
    });
  return results.map((result, index) => stepOf(metric, result, results.slice(0, index)));
}

/** A setup's history of one metric, at the workload that was measured most often. */
export function historyOf(observations: Observation[], metric: string): { target: string | null; steps: Step[] } {
  const comparable = observations.filter((found) => found.measurement.metric === metric && isComparable(found));
  const histories = [...groupBy(comparable, workloadKey).values()].flatMap((group) => {
    const usual = minBy(workloadsOf(group), (own) => -unique(own.observations.map(({ sitting }) => sitting)).length);
    return usual ? [{ steps: stepsOf(metric, group, usual.lengths), first: group[0] }] : [];
  });
  const longest = histories.reduce((most, { steps }) => Math.max(most, steps.length), 0);
  const chosen = minBy(
    histories.filter(({ steps }) => steps.length === longest),
    ({ first }) => levelOrder(first?.level ?? "") * 1e4 + distanceFromPreferred(first?.contextClass ?? null),
  );
  return { target: chosen?.first?.measurement.target ?? null, steps: chosen?.steps ?? [] };
}
