import type { Axis, CurveConditions, CurvePoint, Series } from "@/lib/curve";
import { curvesOf } from "@/lib/summary/curves";
import { observe } from "@/lib/summary/observation";
import { type Db, statement } from "../connection";
import { onRig, reachesBeyond } from "../index/boards";
import { type IndexedSetup, setupIndex } from "../index/setups";
import { remember } from "../transactions";
import { curveSuffix } from "../write/refresh-setup";
import { runsOfSetup } from "./stored-runs";

/** A curve whose points are not loaded yet. */
export interface CurveReference {
  id: string;
  setup: IndexedSetup;
  conditions: CurveConditions;
  length: number;
  /** The key of the stored curve, or its points where they were worked out for an upload filter. */
  points: number | CurvePoint[];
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

/** A setup's curves on one axis, the most telling first. */
export function curvesOfSetup(db: Db, setup: IndexedSetup, axis: Axis, uploads: string[]): CurveReference[] {
  const idOf = (suffix: string): string => `${setup.setup.setup}.${suffix}`;
  if (reachesBeyond(setup, uploads)) {
    return curvesOf(observe(runsOfSetup(db, setup.key, uploads)))
      .filter(({ conditions }) => conditions.axis === axis)
      .map(({ conditions, points }) => ({
        id: idOf(curveSuffix(conditions)),
        setup,
        conditions,
        length: points.length,
        points,
      }));
  }
  return statement<{ key: number; length: number; suffix: string; conditions: string }>(db, CURVES)
    .all(setup.key, axis)
    .map(({ key, length, suffix, conditions }) => ({
      id: idOf(suffix),
      setup,
      conditions: JSON.parse(conditions),
      length,
      points: key,
    }));
}

export function loadSeries(db: Db, { id, setup, conditions, points: stored }: CurveReference): Series {
  const points: CurvePoint[] =
    typeof stored === "number"
      ? JSON.parse(statement<string>(db, "SELECT points FROM curves WHERE key = ?").pluck().get(stored) ?? "[]")
      : stored;
  for (const { figures } of points)
    if (figures.decode_tps) figures.decode_tps = onRig(figures.decode_tps, "decode_tps", setup);
  return { series: id, ...setup.setup, ...conditions, points };
}
