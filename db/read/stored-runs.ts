import type { Measurement, Point, Source } from "@/lib/results/reading";
import type { DatedRun } from "@/lib/summary/observation";
import { type Db, statement } from "../connection";
import type { runs } from "../schema";
import { type MeasurementFilter, narrowsPoints, POINT_SQL } from "./measurement-filter";

type RunRow = Omit<typeof runs.$inferSelect, "origins">;

export type StoredRun = RunRow & DatedRun;

type Count = number | null;
type PointRow = [
  key: number,
  Count,
  assumed: number,
  Count,
  Count,
  depth: number,
  Count,
  Count,
  Point["phase"],
  Count,
  Count,
];
type Text = string | null;
type MeasurementRow = [
  point: number,
  string,
  number,
  Measurement["value_is"],
  string,
  Text,
  Measurement["basis"],
  Text,
  Text,
  string?,
  string?,
  string?,
];

const OF_RUN = `SELECT key, concurrency, concurrency_assumed, input_tokens, output_tokens, depth_tokens, cached_tokens,
  request_rate, phase, completed, failed FROM points WHERE run_key = ?`;
const POINTS = `${OF_RUN} ORDER BY key LIMIT ? OFFSET ?`;
const SOME_POINTS = `${OF_RUN} AND ${POINT_SQL} ORDER BY key`;
const FIGURE_COLUMNS = "point_key, metric, value, value_is, unit, stats, basis, target, note";
// A run's points are inserted in one go, so their keys are a range that no other run's fall in.
const OF_POINTS = "FROM measurements WHERE point_key BETWEEN ? AND ? ORDER BY point_key, key";
const WITH_SOURCES = `SELECT ${FIGURE_COLUMNS}, source_at, source_key, source_written ${OF_POINTS}`;
const WITHOUT_SOURCES = `SELECT ${FIGURE_COLUMNS} ${OF_POINTS}`;
const OF_SOME_POINTS = `SELECT ${FIGURE_COLUMNS} FROM measurements WHERE point_key IN (SELECT value FROM json_each(?))
  ORDER BY point_key, key`;
const NO_SOURCE: Source = { at: "", key: "", written: "" };

function assemble(rows: PointRow[], figures: MeasurementRow[]): Point[] {
  const points = new Map<number, Point>();
  for (const [
    key,
    concurrency,
    assumed,
    input_tokens,
    output_tokens,
    depth_tokens,
    cached_tokens,
    request_rate,
    phase,
    completed,
    failed,
  ] of rows) {
    points.set(key, {
      concurrency,
      concurrency_assumed: assumed === 1,
      input_tokens,
      output_tokens,
      depth_tokens,
      cached_tokens,
      request_rate,
      phase,
      completed,
      failed,
      measurements: [],
    });
  }
  for (const row of figures) {
    const [pointKey, metric, value, value_is, unit, stats, basis, target, note, at, key = "", written = ""] = row;
    const source = at === undefined ? NO_SOURCE : { at, key, written };
    points.get(pointKey)?.measurements.push({
      metric,
      value,
      value_is,
      unit,
      stats: stats ? JSON.parse(stats) : {},
      basis,
      target,
      source,
      note,
    });
  }
  return [...points.values()];
}

function loadPoints(db: Db, measurementsSql: string, runKey: number, limit: number, offset: number): Point[] {
  const rows = statement<PointRow>(db, POINTS).raw().all(runKey, limit, offset);
  const range = [rows[0]?.[0] ?? 0, rows.at(-1)?.[0] ?? -1];
  return assemble(rows, statement<MeasurementRow>(db, measurementsSql).raw().all(range));
}

function loadSomePoints(db: Db, runKey: number, filter: MeasurementFilter): Point[] {
  if (!narrowsPoints(filter)) return loadPoints(db, WITHOUT_SOURCES, runKey, -1, 0);
  const rows = statement<PointRow>(db, SOME_POINTS).raw().all(runKey, filter);
  const keys = JSON.stringify(rows.map(([key]) => key));
  return assemble(rows, statement<MeasurementRow>(db, OF_SOME_POINTS).raw().all(keys));
}

export function pointsOfRun(db: Db, runKey: number, limit: number, offset: number): Point[] {
  return loadPoints(db, WITH_SOURCES, runKey, limit, offset);
}

function runsWith(
  db: Db,
  setupKey: number,
  uploads: string[],
  pointsOf: (run: Omit<RunRow, "warnings">) => Point[],
): StoredRun[] {
  return statement<Omit<RunRow, "warnings"> & { warnings: string }>(
    db,
    "SELECT * FROM runs WHERE setup_key = ? ORDER BY day, date, id",
  )
    .all(setupKey)
    .filter(({ upload_id }) => uploads.length === 0 || uploads.includes(upload_id))
    .map((row) =>
      Object.assign(row, {
        warnings: JSON.parse(row.warnings),
        superseded: Boolean(row.superseded),
        upload: row.upload_id,
        points: pointsOf(row),
      }),
    );
}

/**
 * A setup's runs with all their figures but no sources, oldest first; with `uploads`, only the runs of those.
 * `atHand` has the points of runs that need not be read back.
 */
export function runsOfSetup(
  db: Db,
  setupKey: number,
  uploads: string[] = [],
  atHand?: Map<string, Point[]>,
): StoredRun[] {
  return runsWith(
    db,
    setupKey,
    uploads,
    ({ id, key }) => atHand?.get(id) ?? loadPoints(db, WITHOUT_SOURCES, key, -1, 0),
  );
}

/** The same, with no points. */
export function bareRuns(db: Db, setupKey: number, uploads: string[]): StoredRun[] {
  return runsWith(db, setupKey, uploads, () => []);
}

/** The same, with only the points that pass a filter. */
export function filteredRuns(db: Db, setupKey: number, uploads: string[], filter: MeasurementFilter): StoredRun[] {
  return runsWith(db, setupKey, uploads, ({ key }) => loadSomePoints(db, key, filter));
}

/** The same, with only the points that one board or curve can use. A failed run keeps all, since they mark the others. */
export function runsAtWorkload(db: Db, setupKey: number, uploads: string[], filter: MeasurementFilter): StoredRun[] {
  return runsWith(db, setupKey, uploads, ({ key, status }) =>
    status === "ok" ? loadSomePoints(db, key, filter) : loadPoints(db, WITHOUT_SOURCES, key, -1, 0),
  );
}
