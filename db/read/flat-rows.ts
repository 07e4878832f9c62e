import type { Measurements, MeasurementsQuery } from "@/lib/api/measurements";
import { STATS } from "@/lib/metrics/metrics";
import type { FlatRow } from "@/lib/results/flat-row";
import type { Measurement, Point } from "@/lib/results/reading";
import { groupBy } from "@/lib/util/collections";
import { remember } from "../cache";
import { type Db, statement } from "../connection";
import type { IndexedSetup } from "../index/indexed-setup";
import { select } from "../index/selection";
import { setupIndex } from "../index/setups";
import {
  FILTER_SQL,
  keepsFigure,
  measurementFilter,
  narrowsFigures,
  narrowsPoints,
  POINT_SQL,
} from "./measurement-filter";
import { runsOfSetup, type StoredRun } from "./stored-runs";

const COUNTS = `SELECT setup_key, count(*) FROM runs JOIN points ON run_key = runs.key JOIN measurements ON point_key = points.key
  WHERE setup_key IN (SELECT value FROM json_each(@setups)) AND (@uploads = '[]' OR upload_id IN (SELECT value FROM json_each(@uploads)))
  AND ${FILTER_SQL} GROUP BY setup_key`;

/** A name for each host that no other has, so that reading an export keeps them apart. */
function distinctHostNames(db: Db): Map<string, string> {
  return remember(db, "distinct hosts", () => {
    const namesakes = groupBy(setupIndex(db).hosts.values(), ({ name }) => name?.toLowerCase());
    return new Map(
      [...namesakes.values()].flatMap((hosts) =>
        hosts.map(
          ({ id, name }) =>
            [
              id,
              name === null ? id.replace(/^example~/, "") : hosts.length > 1 && id !== name ? `${name} (${id})` : name,
            ] as const,
        ),
      ),
    );
  });
}

function runColumns(db: Db, { setup, rig }: IndexedSetup, run: StoredRun): FlatRow {
  const { model_id, quant, hardware, device_count, engine, settings } = setup;
  const { model_name, engine_version, status, reason, notes, weights_bytes } = run;
  return {
    ...{
      date: run.date ?? run.day,
      utc_offset: run.utc_offset,
      model: model_id,
      model_name: model_id && model_name,
      quant,
      host: distinctHostNames(db).get(setup.host_id),
    },
    ...{ hardware, device_count, engine, engine_version, settings, status, reason, notes, metric: null, value: null },
    ...{ params_b: rig.params_b, active_params_b: rig.active_params_b, weights_bytes, run: run.id },
    warnings: run.warnings.length > 0 ? JSON.stringify(run.warnings.map(({ source: _, ...warning }) => warning)) : null,
  };
}

/**
 * A reader joins a run's rows of one workload until a metric repeats. Where that would join two different points, as a
 * speed with a power reading taken apart from it, the later gets a `run` of its own.
 */
function runIdsOf({ id }: StoredRun): (point: Point) => string {
  const layoutsOfWorkload = new Map<string, string[]>();
  return ({ measurements, concurrency_assumed: _, ...workload }) => {
    const key = Object.values(workload).join();
    const layouts = layoutsOfWorkload.get(key) ?? [];
    const layout = measurements.map(({ metric, basis, target, value_is }) => [metric, basis, target, value_is]).join();
    if (!layouts.includes(layout)) layoutsOfWorkload.set(key, [...layouts, layout]);
    const part = layouts.includes(layout) ? layouts.indexOf(layout) : layouts.length;
    return part === 0 ? id : `${id}.${part}`;
  };
}

function pointColumns({ measurements: _, concurrency_assumed, ...workload }: Point): Partial<FlatRow> {
  const stated = workload.concurrency === null ? "unknown" : "stated";
  return { ...workload, concurrency_basis: concurrency_assumed ? "assumed" : stated };
}

function figureRow(point: FlatRow, measurement: Measurement, notes: string | null): FlatRow {
  const { metric, value, value_is, unit, stats, basis, target } = measurement;
  const isRange = value_is === "range";
  const row: FlatRow = {
    ...point,
    ...{ notes, metric, unit, basis, target },
    value: isRange ? (stats.min ?? value) : value,
    value_max: isRange ? stats.max : null,
    stat: isRange || value_is === "bare" ? null : value_is,
  };
  for (const stat of STATS) row[stat] = stats[stat] ?? null;
  return row;
}

function* rowsOfSetup(db: Db, setup: IndexedSetup, query: MeasurementsQuery): Generator<FlatRow> {
  const filter = measurementFilter(query);
  for (const run of runsOfSetup(db, setup.key, query.upload).filter(({ id }) => !filter.run || id === filter.run)) {
    if (narrowsPoints(filter)) {
      const passes = statement<number>(db, `SELECT ${POINT_SQL} FROM points WHERE run_key = ? ORDER BY key`);
      const passing = passes.pluck().all(run.key, filter);
      run.points = run.points.filter((_, at) => passing[at]);
    }
    const columns = runColumns(db, setup, run);
    const runIdOf = runIdsOf(run);
    if (run.points.length === 0 && !narrowsFigures(filter) && !narrowsPoints(filter)) yield columns;
    for (const point of run.points) {
      const conditions = { ...columns, ...pointColumns(point), run: runIdOf(point) };
      if (point.measurements.length === 0 && !narrowsFigures(filter)) yield conditions;
      for (const measurement of point.measurements)
        if (keepsFigure(filter, measurement)) yield figureRow(conditions, measurement, measurement.note ?? run.notes);
    }
  }
}

/** Everything that matches, setup by setup. A run or a point with no figure, such as a failed one, is a row with no metric. */
export function* flatRows(db: Db, query: MeasurementsQuery): Generator<FlatRow> {
  for (const setup of setupIndex(db).all.filter(select(db, query).matches)) yield* rowsOfSetup(db, setup, query);
}

function countsOf(db: Db, setups: IndexedSetup[], query: MeasurementsQuery): Map<number, number> {
  const filter = measurementFilter(query);
  const count = (): Map<number, number> => {
    const bound = {
      ...filter,
      setups: JSON.stringify(setups.map(({ key }) => key)),
      uploads: JSON.stringify(query.upload),
    };
    return new Map(statement<[number, number]>(db, COUNTS).raw().all(bound));
  };
  const isEverything =
    query.upload.length === 0 &&
    setups.length === setupIndex(db).all.length &&
    Object.values(filter).every((value) => value === null);
  return isEverything ? remember(db, "measurement counts", count) : count();
}

export function pageOfMeasurements(db: Db, query: MeasurementsQuery): Measurements {
  const setups = setupIndex(db).all.filter(select(db, query).matches);
  const counts = countsOf(db, setups, query);
  const rows: FlatRow[] = [];
  let total = 0;
  for (const setup of setups) {
    const [skip, count] = [Math.max(0, query.offset - total), counts.get(setup.key) ?? 0];
    total += count;
    if (skip >= count || rows.length >= query.limit) continue;
    const own = [...rowsOfSetup(db, setup, query)].filter(({ metric }) => metric !== null);
    rows.push(...own.slice(skip, skip + query.limit - rows.length));
  }
  return { total, rows };
}
