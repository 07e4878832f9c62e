import type { Axis, CurveConditions, CurveMetric, CurvePoint } from "../boards/curve";
import { isMeasured } from "../results/checks";
import { groupBy, minBy, narrowed, unique } from "../util/collections";
import { groupByLength, isRound, lengthDistance } from "../workload/lengths";
import { distanceFromPreferred, levelOrder, rateAt, usersAt } from "../workload/workload";
import { isWarm, latestSitting, type Observation } from "./observation";
import { reduce } from "./reduce";
import { countOf } from "./results";
import { compareSittings, type Sitting } from "./sittings";
import { PREFERRED_OUTPUT, workloadsOf } from "./workloads";

const LOAD_METRICS = new Set(["output_tps", "decode_tps", "e2e_tps", "ttft_s"]);
const CONTEXT_METRICS = new Set(["decode_tps", "prefill_tps", "ttft_s"]);

function pointAt(x: number, observations: Observation[]): CurvePoint {
  const figures: CurvePoint["figures"] = {};
  for (const [metric, group] of groupBy(observations, ({ measurement }) => measurement.metric as CurveMetric))
    figures[metric] = reduce(group);
  return {
    x,
    concurrency: usersAt(observations[0]?.level ?? ""),
    output_tps: figures.output_tps?.value ?? null,
    decode_tps: figures.decode_tps?.value ?? null,
    prefill_tps: figures.prefill_tps?.value ?? null,
    ttft_s: figures.ttft_s?.value ?? null,
    figures,
  };
}

/** A class, since an object literal with a getter would keep all its results alive until a full garbage collection. */
export class Curve {
  readonly length: number;
  /** Of its latest result. */
  readonly sitting: Sitting;
  /** False where all its figures are projected. */
  readonly measured: boolean;
  private readonly byX: Map<number, Observation[]>;
  private reduced: CurvePoint[] | undefined;

  constructor(
    readonly conditions: CurveConditions,
    observations: Observation[],
    xOf: (found: Observation) => number,
  ) {
    this.byX = groupBy(observations, xOf);
    this.length = this.byX.size;
    this.sitting = latestSitting(observations) as Sitting;
    this.measured = observations.some(isMeasured);
  }

  /** Reduced when first asked for, since most curves are listed but never drawn. */
  get points(): CurvePoint[] {
    this.reduced ??= [...this.byX].sort(([a], [b]) => a - b).map(([x, group]) => pointAt(x, group));
    return this.reduced;
  }
}

function answerOf({ lengths }: Observation): number | null {
  return lengths.output;
}

function loadAxis({ level }: Observation): Axis {
  return usersAt(level) === null ? "rate" : "concurrency";
}

/** One line never mixes throughputs whose clocks differ, so it takes the kind that has more levels. */
function outputTargetOf(observations: Observation[]): string | null {
  const levels = (target: string | null): number =>
    new Set(
      observations
        .filter(({ measurement }) => measurement.metric === "output_tps" && measurement.target === target)
        .map(({ level }) => level),
    ).size;
  return levels("decode_phase") > levels(null) ? "decode_phase" : null;
}

/** Results of one kind by engine version. Superseded ones count only where there are no others. */
function byVersion(observations: Observation[], kindOf: (found: Observation) => string): Observation[][] {
  return [...groupBy(observations, kindOf).values()].flatMap((group) => {
    const current = narrowed(group, ({ run }) => !run.superseded);
    return [...groupBy(current, ({ run }) => run.engine_version).values()];
  });
}

/** The curves of one pair of classes and one engine version, one for each exact workload. */
function loadCurvesOf(group: Observation[]): Curve[] {
  const drawn = group.filter(
    ({ measurement: { metric, target } }) => target === null || (metric === "output_tps" && target === "decode_phase"),
  );
  const curves = workloadsOf(drawn).flatMap(({ lengths, observations }) => {
    const output_target = outputTargetOf(observations);
    const kept = observations.filter(
      ({ measurement }) => measurement.target === (measurement.metric === "output_tps" ? output_target : null),
    );
    const [first] = kept;
    if (!first) return [];
    const { contextClass: context, outputClass: output, run } = first;
    const { engine_version } = run;
    const conditions = { axis: loadAxis(first), context, output, level: null, engine_version, output_target, lengths };
    return [new Curve(conditions, kept, ({ level }) => usersAt(level) ?? rateAt(level) ?? 0)];
  });
  const fullest = minBy(curves, ({ measured, length }) => (measured ? -length : 0));
  for (const curve of curves) if (curve !== fullest) curve.conditions.secondary = true;
  return curves;
}

function loadCurves(observations: Observation[]): Curve[] {
  const usable = observations.filter(
    ({ level, measurement }) => level !== "unstated" && LOAD_METRICS.has(measurement.metric),
  );
  return byVersion(usable, (found) => `${loadAxis(found)}\n${found.contextClass}\n${found.outputClass}`).flatMap(
    loadCurvesOf,
  );
}

/** One metric's results at answer lengths that were asked for, but for the one that was measured at the most contexts. */
function atOtherAnswers(observations: Observation[]): Observation[] {
  const asked = groupByLength(observations, answerOf, countOf).filter(({ length }) => isRound(length));
  if (asked.length < 2) return [];
  const fullest = minBy(
    asked,
    ({ length, items }) =>
      lengthDistance(length, PREFERRED_OUTPUT) - unique(items.map(({ context }) => context)).length * 1e3,
  );
  return asked.flatMap((answer) => (answer === fullest ? [] : answer.items));
}

function contextCurveOf(observations: Observation[]): Curve {
  const answers = groupByLength(observations.filter(answerOf), answerOf, countOf);
  const conditions: CurveConditions = {
    axis: "context",
    context: null,
    output: null,
    level: observations[0]?.level ?? null,
    engine_version: observations[0]?.run.engine_version ?? null,
    output_target: null,
    lengths: answers.length === 1 ? { input: null, depth: 0, output: answers[0]?.length ?? null } : undefined,
  };
  return new Curve(conditions, observations, ({ context }) => context ?? 0);
}

/** The curves of one load and engine version, one for each answer length that was asked for. */
function contextCurvesOf(group: Observation[]): Curve[] {
  const others = new Set([...groupBy(group, ({ measurement }) => measurement.metric).values()].flatMap(atOtherAnswers));
  const further = groupByLength([...others], answerOf, countOf).map(({ items }) => contextCurveOf(items));
  for (const { conditions } of further) conditions.secondary = true;
  return [contextCurveOf(group.filter((found) => !others.has(found))), ...further];
}

function contextCurves(observations: Observation[]): Curve[] {
  const usable = observations.filter(
    ({ level, context, measurement }) =>
      level !== "unstated" &&
      context !== null &&
      measurement.target === null &&
      CONTEXT_METRICS.has(measurement.metric),
  );
  return byVersion(usable, ({ level }) => level).flatMap(contextCurvesOf);
}

/** The curves whose workload was also swept on a later engine version. */
function outdatedOf(curves: Curve[]): Set<Curve> {
  const sweeps = groupBy(
    curves.filter(({ length, measured }) => length > 1 && measured),
    ({ conditions: { axis, context, output, level } }) => `${axis}\n${context}\n${output}\n${level}`,
  );
  return new Set(
    [...sweeps.values()].flatMap((own) => {
      const latest = own
        .map(({ sitting }) => sitting)
        .sort(compareSittings)
        .at(-1);
      return own.filter(({ sitting }) => sitting.version !== latest?.version);
    }),
  );
}

/** One setup's curves, the most telling first: measured, current, several points, the lightest load, most points, nearest 1k. */
export function curvesOf(observations: Observation[]): Curve[] {
  const warm = observations.filter(isWarm);
  const curves = [...loadCurves(warm), ...contextCurves(warm)];
  const outdated = outdatedOf(curves);
  return curves.sort(
    (a, b) =>
      Number(a.sitting.superseded) - Number(b.sitting.superseded) ||
      Number(b.measured) - Number(a.measured) ||
      Number(b.length > 1) - Number(a.length > 1) ||
      Number(outdated.has(a)) - Number(outdated.has(b)) ||
      levelOrder(a.conditions.level ?? "1") - levelOrder(b.conditions.level ?? "1") ||
      b.length - a.length ||
      distanceFromPreferred(a.conditions.context) - distanceFromPreferred(b.conditions.context) ||
      Number(a.conditions.secondary ?? false) - Number(b.conditions.secondary ?? false) ||
      compareSittings(b.sitting, a.sitting),
  );
}
