import { z } from "zod";
import { workloadKindOf } from "../board";
import { compareNames, groupBy, minBy } from "../collections";
import { figureSchema } from "../figure";
import { isWarm, type Observation } from "../summary/observation";
import { OUTDATED } from "../summary/outdated";
import { reduce } from "../summary/reduce";
import { distanceFromPreferred, levelOrder } from "../workload";
import { areOtherClocks, changeOf, unlikeSchema } from "./change";

export const stepSchema = z.object({
  figure: figureSchema,
  ratio: z.number().nullable().describe("To the step before. Null for the first, and where the two do not compare."),
  verdict: z.enum(["better", "worse", "level"]).nullable(),
  unlike: unlikeSchema.optional(),
});
export type Step = z.infer<typeof stepSchema>;

/** Observations with one key measure the same thing at the same workload. */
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

/** One figure per day and engine version, oldest first, each judged against the last one that it compares with. */
export function stepsOf(observations: Observation[]): Step[] {
  const metric = observations[0]?.measurement.metric ?? "";
  const figures = [...groupBy(observations, ({ run }) => `${run.day}\n${run.engine_version}`).values()]
    .map(reduce)
    .map((figure) => ({ ...figure, marks: figure.marks.filter(({ code }) => !OUTDATED.has(code)) }))
    .sort((a, b) => a.day.localeCompare(b.day) || compareNames(a.engine_version ?? "", b.engine_version ?? ""));
  return figures.map((figure, index) => {
    const before = figures
      .slice(0, index)
      .findLast(({ rankable, basis }) => rankable && !areOtherClocks(basis, figure.basis));
    if (!before || !figure.rankable) return { figure, ratio: null, verdict: null };
    return { figure, ...changeOf(metric, before, figure) };
  });
}

/** A setup's history of one metric, at the workload that was measured most often. */
export function historyOf(observations: Observation[], metric: string): { target: string | null; steps: Step[] } {
  const workloads = [
    ...groupBy(
      observations.filter((found) => found.measurement.metric === metric && isComparable(found)),
      workloadKey,
    ).values(),
  ];
  const histories = workloads.map((group) => ({
    target: group[0]?.measurement.target ?? null,
    steps: stepsOf(group),
    first: group[0],
  }));
  const longest = histories.reduce((most, { steps }) => Math.max(most, steps.length), 0);
  const chosen = minBy(
    histories.filter(({ steps }) => steps.length === longest),
    ({ first }) => levelOrder(first?.level ?? "") * 1e4 + distanceFromPreferred(first?.contextClass ?? null),
  );
  return { target: chosen?.target ?? null, steps: chosen?.steps ?? [] };
}
