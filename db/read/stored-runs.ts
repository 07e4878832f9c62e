import type { Measurement, Point } from "@/lib/reading";
import type { DatedRun } from "@/lib/summary/observation";
import { type Db, statement } from "../connection";
import type { runs } from "../schema";

type RunRow = typeof runs.$inferSelect;

export type StoredRun = RunRow & DatedRun;

type PointRow = Omit<Point, "measurements" | "concurrency_assumed"> & { key: number; concurrency_assumed: number };
type MeasurementRow = [
  number,
  string,
  number,
  Measurement["value_is"],
  string,
  string | null,
  Measurement["basis"],
  string | null,
  string | null,
  string,
  string,
  string,
];

const POINTS = `SELECT key, concurrency, concurrency_assumed, input_tokens, output_tokens, depth_tokens, cached_tokens,
  request_rate, phase, completed, failed FROM points WHERE run_key = ? ORDER BY key LIMIT ? OFFSET ?`;
// A run's points are inserted in one go, so their keys are a range that no other run's fall in.
const MEASUREMENTS = `SELECT point_key, metric, value, value_is, unit, stats, basis, target, note, source_at, source_key,
  source_written FROM measurements WHERE point_key BETWEEN ? AND ? ORDER BY point_key, key`;

export function pointsOfRun(db: Db, runKey: number, limit = -1, offset = 0): Point[] {
  const rows = statement<PointRow>(db, POINTS).all(runKey, limit, offset);
  const points = new Map<number, Point>();
  for (const { key, ...row } of rows)
    points.set(key, { ...row, concurrency_assumed: row.concurrency_assumed === 1, measurements: [] });
  for (const row of statement<MeasurementRow>(db, MEASUREMENTS)
    .raw()
    .all(rows[0]?.key ?? 0, rows.at(-1)?.key ?? -1)) {
    const [pointKey, metric, value, value_is, unit, stats, basis, target, note, at, key, written] = row;
    points.get(pointKey)?.measurements.push({
      metric,
      value,
      value_is,
      unit,
      stats: stats ? JSON.parse(stats) : {},
      basis,
      target,
      source: { at, key, written },
      note,
    });
  }
  return [...points.values()];
}

/** A setup's runs with all their figures, oldest first; with `uploads`, only the runs of those. */
export function runsOfSetup(db: Db, setupKey: number, uploads: string[] = []): StoredRun[] {
  return statement<Omit<RunRow, "warnings"> & { warnings: string }>(
    db,
    "SELECT * FROM runs WHERE setup_key = ? ORDER BY day, date, id",
  )
    .all(setupKey)
    .filter(({ upload_id }) => uploads.length === 0 || uploads.includes(upload_id))
    .map((row) => ({
      ...row,
      warnings: JSON.parse(row.warnings),
      upload: row.upload_id,
      points: pointsOfRun(db, row.key),
    }));
}
