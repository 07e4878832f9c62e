import { isFailure } from "../results/checks";
import { groupBy, narrowed, sumBy } from "../util/collections";
import {
  areOtherTests,
  contextAt,
  groupByLength,
  isRound,
  isSameLength,
  isSamePrompt,
  type Lengths,
  lengthDistance,
} from "../workload/lengths";
import { classOf, distanceFromPreferred, PREFERRED_CONTEXT } from "../workload/workload";
import { bestTier, latestSitting, type Observation } from "./observation";
import { countOf } from "./results";
import { compareSittings, type Sitting } from "./sittings";

/** Results whose input, depth and output lengths are each within 10% of one another's. */
export interface ExactWorkload {
  lengths: Lengths;
  observations: Observation[];
  /** That of its best results. */
  tier: number;
  /** From 1k: of its class, and far behind that of its context. */
  distance: number;
}

/** What llama-bench and most scripts generate, so the length at which most setups can be compared. */
export const PREFERRED_OUTPUT = 128;

function workloadAt(lengths: Lengths, observations: Observation[]): ExactWorkload {
  const context = contextAt(lengths);
  const distance = distanceFromPreferred(classOf(context)) + lengthDistance(context, PREFERRED_CONTEXT) / 1000;
  return { lengths, observations, tier: bestTier(observations)[0]?.tier ?? 0, distance };
}

/** Nearly always so, which spares the search for lengths that belong together. */
function areAlike(observations: Observation[]): boolean {
  const { input, depth, output } = (observations[0] as Observation).lengths;
  return observations.every(
    ({ lengths }) => lengths.input === input && lengths.depth === depth && lengths.output === output,
  );
}

function onlyWorkload(observations: Observation[]): ExactWorkload {
  return workloadAt((observations[0] as Observation).lengths, observations);
}

/**
 * Answer lengths that were asked for go by their nearness to 128, so that setups are ranked at the same one. Where the
 * latest answers just ended somewhere, an older length is no more the setup's than another: the best attested leads.
 */
function inOrderOfAnswer(workloads: ExactWorkload[]): ExactWorkload[] {
  if (workloads.length === 1) return workloads;
  const scored = workloads.map((workload) => {
    const usable = bestTier(workload.observations);
    const sitting = latestSitting(usable) as Sitting;
    const { output } = workload.lengths;
    return {
      workload,
      sitting,
      results:
        output === null
          ? 0
          : sumBy(
              usable.filter((found) => found.sitting === sitting),
              countOf,
            ),
      // An unstated length says nothing of scatter, and its distance puts it after the stated ones.
      scattered: Number(output !== null && !isRound(output)),
      distance: lengthDistance(output, PREFERRED_OUTPUT) - (output ?? 0) * 1e-12,
    };
  });
  scored.sort(
    (a, b) =>
      a.workload.tier - b.workload.tier ||
      compareSittings(b.sitting, a.sitting) ||
      b.results - a.results ||
      a.scattered - b.scattered ||
      a.distance - b.distance,
  );
  if (!scored[0]?.scattered) scored.sort((a, b) => a.scattered - b.scattered || a.distance - b.distance);
  return scored.map(({ workload }) => workload);
}

function splitClass(observations: Observation[]): ExactWorkload[] {
  return groupByLength(observations, ({ lengths }) => lengths.input, countOf).flatMap(({ length: input, items }) =>
    groupByLength(items, ({ lengths }) => lengths.depth, countOf).flatMap(({ length: depth, items: atDepth }) =>
      inOrderOfAnswer(
        groupByLength(atDepth, ({ lengths }) => lengths.output, countOf).map(({ length: output, items: own }) =>
          workloadAt({ input, depth: depth ?? 0, output }, own),
        ),
      ),
    ),
  );
}

/** A failed test's lengths are what survived of it, so it stays with the workload that it was meant to be. */
function withFailuresJoined(workloads: ExactWorkload[]): ExactWorkload[] {
  return workloads.filter(({ lengths, observations }) => {
    if (!observations.every(({ marks }) => marks.some(isFailure))) return true;
    const meant = workloads.find((other) => other.tier === 0 && !areOtherTests(lengths, other.lengths));
    if (meant) meant.observations = meant.observations.concat(observations);
    return !meant;
  });
}

function byPreference(a: ExactWorkload, b: ExactWorkload): number {
  return a.tier - b.tier || a.distance - b.distance || a.lengths.depth - b.lengths.depth;
}

/** The exact workloads among some results, the one to show first: fit to rank, nearest 1k, then by its answer. */
export function workloadsOf(observations: Observation[]): ExactWorkload[] {
  if (observations.length > 0 && areAlike(observations)) return [onlyWorkload(observations)];
  const workloads: ExactWorkload[] = [];
  for (const ofClass of groupBy(observations, ({ contextClass }) => contextClass).values()) {
    const own = areAlike(ofClass)
      ? [onlyWorkload(ofClass)]
      : withFailuresJoined(splitClass(ofClass).sort(byPreference));
    for (const workload of own) workloads.push(workload);
  }
  return workloads.sort(byPreference);
}

/** The results to hold a workload against: the same test's, at the latest sitting, and as near in length as they come. */
export function counterpartsOf(lengths: Lengths, observations: Observation[]): Observation[] {
  const hasAnswer = (found: Observation): boolean => isSameLength(found.lengths.output, lengths.output);
  const ofTest = bestTier(observations.filter((found) => !areOtherTests(found.lengths, lengths)));
  const ofPrompt = narrowed(ofTest, (found) => isSamePrompt(found.lengths, lengths));
  const candidates = isRound(lengths.output) ? narrowed(ofPrompt, hasAnswer) : ofPrompt;
  const sitting = latestSitting(candidates);
  return narrowed(
    candidates.filter((found) => found.sitting === sitting),
    hasAnswer,
  );
}
