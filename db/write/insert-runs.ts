import type { Point, Run } from "@/lib/results/reading";
import { type Db, statement } from "../connection";
import { runId } from "../ids";
import { dayOf, type ResolvedSetup, type SetupResolver, type Upload } from "./resolve-setup";

// Plain prepared statements: these run once per stored figure, where the query builder costs more than SQLite.
const FIND_SETUP = "SELECT key FROM setups WHERE id = ?";
const INSERT_SETUP =
  "INSERT INTO setups (id, model_id, quant, host_id, host_name, engine, settings, example) VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
const INSERT_RUN = `INSERT INTO runs (id, file_id, upload_id, setup_key, at, engine_version, date, day, status, reason, notes,
  model_name, hardware, device_count, params_b, active_params_b, weights_bytes, warnings, utc_offset, uploaded_at, superseded,
  publisher, origins) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const INSERT_POINT = `INSERT INTO points (run_key, concurrency, concurrency_assumed, input_tokens, output_tokens, depth_tokens,
  cached_tokens, request_rate, phase, completed, failed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const INSERT_MEASUREMENT = `INSERT INTO measurements (point_key, metric, value, value_is, unit, stats, basis, target, note,
  source_at, source_key, source_written) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;

/** A stored run and the ids that it belongs to. */
export interface Placement {
  run: string;
  setup_key: number;
  setup: string;
  model: string | null;
  host: string;
}

function setupKey(db: Db, setup: ResolvedSetup, example: boolean): number {
  const { id, model_id, quant, host_id, host_name, engine, settings } = setup;
  return (
    statement<number>(db, FIND_SETUP).pluck().get(id) ??
    Number(
      statement(db, INSERT_SETUP).run(
        id,
        model_id,
        quant,
        host_id,
        host_name,
        engine,
        JSON.stringify(settings),
        Number(example),
      ).lastInsertRowid,
    )
  );
}

function insertPoints(db: Db, runKey: number | bigint, points: Point[]): void {
  const [insertPoint, insertMeasurement] = [statement(db, INSERT_POINT), statement(db, INSERT_MEASUREMENT)];
  for (const point of points) {
    const {
      concurrency,
      input_tokens,
      output_tokens,
      depth_tokens,
      cached_tokens,
      request_rate,
      phase,
      completed,
      failed,
    } = point;
    const assumed = Number(point.concurrency_assumed);
    const key = insertPoint.run(
      runKey,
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
    ).lastInsertRowid;
    for (const { metric, value, value_is, unit, stats, basis, target, note, source } of point.measurements) {
      const json = JSON.stringify(stats);
      insertMeasurement.run(
        key,
        metric,
        value,
        value_is,
        unit,
        json === "{}" ? null : json,
        basis,
        target,
        note,
        source.at,
        source.key,
        source.written,
      );
    }
  }
}

export function insertRuns(db: Db, runs: Run[], upload: Upload, file: string, resolve: SetupResolver): Placement[] {
  const seenAt = new Map<string, number>();
  return runs.map((run) => {
    const ordinal = seenAt.get(run.at) ?? 0;
    seenAt.set(run.at, ordinal + 1);
    const id = runId(file, run.at, ordinal);
    const setup = resolve(run, upload, file);
    const key = setupKey(db, setup, upload.example);
    const described = [run.at, run.engine_version, run.date, dayOf(run, upload), run.status, run.reason, run.notes];
    const stated = [
      run.model_name,
      run.hardware,
      run.device_count,
      run.params_b,
      run.active_params_b,
      run.weights_bytes,
    ];
    const inserted = statement(db, INSERT_RUN).run(
      id,
      file,
      upload.id,
      key,
      described,
      stated,
      JSON.stringify(run.warnings),
      [run.utc_offset, upload.created_at, Number(run.superseded), run.publisher],
      run.origins && JSON.stringify(run.origins),
    );
    insertPoints(db, inserted.lastInsertRowid, run.points);
    return { run: id, setup_key: key, setup: setup.id, model: setup.model_id, host: setup.host_id };
  });
}
