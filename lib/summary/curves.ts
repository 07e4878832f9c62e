import { groupBy, latest } from "../collections";
import type { Axis, CurveConditions, CurveMetric, CurvePoint } from "../curve";
import { distanceFromPreferred, levelOrder, rateAt, usersAt } from "../workload";
import { isWarm, type Observation } from "./observation";
import { reduce } from "./reduce";

export interface Curve {
  conditions: CurveConditions;
  length: number;
  /** Of its latest result. */
  day: string;
  /** Reduced on each access, since most curves are listed but never drawn. */
  readonly points: CurvePoint[];
}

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

function curveOf(conditions: CurveConditions, observations: Observation[], xOf: (found: Observation) => number): Curve {
  const byX = groupBy(observations, xOf);
  return {
    conditions,
    length: byX.size,
    day: latest(observations.map(({ run }) => run.day)),
    get points() {
      return [...byX].sort(([a], [b]) => a - b).map(([x, group]) => pointAt(x, group));
    },
  };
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

function loadCurves(observations: Observation[]): Curve[] {
  const usable = observations.filter(
    ({ level, measurement }) => level !== "unstated" && LOAD_METRICS.has(measurement.metric),
  );
  const groups = groupBy(
    usable,
    (found) => `${loadAxis(found)}\n${found.contextClass}\n${found.outputClass}\n${found.run.engine_version}`,
  );
  return [...groups.values()].flatMap((group) => {
    const output_target = outputTargetOf(group);
    const kept = group.filter(
      ({ measurement }) => measurement.target === (measurement.metric === "output_tps" ? output_target : null),
    );
    const [first] = kept;
    if (!first) return [];
    const { contextClass: context, outputClass: output, run } = first;
    const conditions = {
      axis: loadAxis(first),
      context,
      output,
      level: null,
      engine_version: run.engine_version,
      output_target,
    };
    return [curveOf(conditions, kept, ({ level }) => usersAt(level) ?? rateAt(level) ?? 0)];
  });
}

function contextCurves(observations: Observation[]): Curve[] {
  const usable = observations.filter(
    ({ level, context, measurement }) =>
      level !== "unstated" &&
      context !== null &&
      measurement.target === null &&
      CONTEXT_METRICS.has(measurement.metric),
  );
  return [...groupBy(usable, ({ level, run }) => `${level}\n${run.engine_version}`).values()].map((group) =>
    curveOf(
      {
        axis: "context",
        context: null,
        output: null,
        level: group[0]?.level ?? null,
        engine_version: group[0]?.run.engine_version ?? null,
        output_target: null,
      },
      group,
      ({ context }) => context ?? 0,
    ),
  );
}

/** The curves whose workload was swept again later, on another engine version. */
function supersededOf(curves: Curve[]): Set<Curve> {
  const sweeps = groupBy(
    curves.filter(({ length }) => length > 1),
    ({ conditions: { axis, context, output, level } }) => `${axis}\n${context}\n${output}\n${level}`,
  );
  return new Set(
    [...sweeps.values()].flatMap((own) => {
      const day = latest(own.map((curve) => curve.day));
      return own.filter((curve) => curve.day < day);
    }),
  );
}

/** One setup's curves, the most telling first: several points, current, the lightest load, most points, nearest 1k, latest. */
export function curvesOf(observations: Observation[]): Curve[] {
  const warm = observations.filter(isWarm);
  const curves = [...loadCurves(warm), ...contextCurves(warm)];
  const superseded = supersededOf(curves);
  return curves.sort(
    (a, b) =>
      Number(b.length > 1) - Number(a.length > 1) ||
      Number(superseded.has(a)) - Number(superseded.has(b)) ||
      levelOrder(a.conditions.level ?? "1") - levelOrder(b.conditions.level ?? "1") ||
      b.length - a.length ||
      distanceFromPreferred(a.conditions.context) - distanceFromPreferred(b.conditions.context) ||
      b.day.localeCompare(a.day),
  );
}
