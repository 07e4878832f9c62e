import type { Axis, CurveConditions, CurvePoint, Series } from "@/lib/boards/curve";
import { type Curve, curvesOf } from "@/lib/summary/curves";
import { observe } from "@/lib/summary/observation";
import { remember } from "../cache";
import { type Db, statement } from "../connection";
import { onRig, reachesBeyond } from "../index/boards";
import { type IndexedSetup, setupIndex } from "../index/setups";
import { curveSuffix } from "../write/refresh-setup";
import { measurementFilter } from "./measurement-filter";
import { runsAtWorkload, runsOfSetup } from "./stored-runs";

/** A curve whose points are not loaded yet. */
export interface CurveReference {
  id: string;
  setup: IndexedSetup;
  conditions: CurveConditions;
  length: number;
  loadPoints(): CurvePoint[];
}

const CURVES = "SELECT key, length, suffix, conditions FROM curves WHERE setup_key = ? AND axis = ? ORDER BY key";

/** The setups that have a curve on this axis, the longest first, then the latest. */
export function setupsWithCurves(db: Db, axis: Axis): IndexedSetup[] {
  return remember(db, `curves ${axis}`, () =>
    setupIndex(db)
      .all.filter(({ points }) => points[axis] > 0)
      .sort((a, b) => b.points[axis] - a.points[axis] || b.latest_day.localeCompare(a.latest_day) || a.key - b.key),
  );
}

function curvesFromRuns(db: Db, setup: IndexedSetup, axis: Axis, uploads: string[]): Curve[] {
  return curvesOf(observe(runsOfSetup(db, setup.key, uploads))).filter(({ conditions }) => conditions.axis === axis);
}

/** A setup's curves on one axis, the most telling first. */
export function curvesOfSetup(db: Db, setup: IndexedSetup, axis: Axis, uploads: string[]): CurveReference[] {
  const idOf = (suffix: string): string => `${setup.setup.setup}.${suffix}`;
  if (reachesBeyond(setup, uploads)) {
    return curvesFromRuns(db, setup, axis, uploads).map((curve) => {
      const { conditions, length } = curve;
      return { id: idOf(curveSuffix(conditions)), setup, conditions, length, loadPoints: () => curve.points };
    });
  }
  const loadPoints = (key: number, suffix: string, { context, level }: CurveConditions): CurvePoint[] => {
    const stored = statement<string | null>(db, "SELECT points FROM curves WHERE key = ?").pluck().get(key);
    if (stored) return JSON.parse(stored);
    const filter = measurementFilter(
      axis === "context" ? { concurrency: level ?? undefined } : { context: String(context ?? "unstated") },
    );
    const curves = curvesOf(observe(runsAtWorkload(db, setup.key, [], filter)));
    return curves.find(({ conditions }) => curveSuffix(conditions) === suffix)?.points ?? [];
  };
  return statement<[number, number, string, string]>(db, CURVES)
    .raw()
    .all(setup.key, axis)
    .map(([key, length, suffix, json]) => {
      const conditions: CurveConditions = JSON.parse(json);
      return { id: idOf(suffix), setup, conditions, length, loadPoints: () => loadPoints(key, suffix, conditions) };
    });
}

export function loadSeries({ id, setup, conditions, loadPoints }: CurveReference): Series {
  const points = loadPoints();
  for (const { figures } of points)
    if (figures.decode_tps) figures.decode_tps = onRig(figures.decode_tps, "decode_tps", setup);
  return { series: id, ...setup.setup, ...conditions, points };
}
