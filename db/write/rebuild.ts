import { eq, inArray } from "drizzle-orm";
import type { Point, Reading } from "@/lib/reading";
import { countMeasurements, warningsOf } from "@/lib/reading-summary";
import { type Db, statement } from "../connection";
import { measurements, points, readings, runs, setups } from "../schema";
import { countChange } from "../transactions";
import { insertRuns, type Placement } from "./insert-runs";
import { refreshSetups } from "./refresh-setup";
import { setupResolver, type Upload } from "./resolve-setup";

const REDIRECT = "INSERT OR REPLACE INTO redirects (kind, from_id, to_id) VALUES (?, ?, ?)";
// An id in use has no successor. Were one kept, withdrawing that id's results would show another's in their place.
const DROP_UNRETIRED = `DELETE FROM redirects WHERE CASE kind
  WHEN 'run' THEN from_id IN (SELECT id FROM runs)
  WHEN 'setup' THEN from_id IN (SELECT id FROM setups)
  WHEN 'model' THEN from_id IN (SELECT model_id FROM setups)
  ELSE from_id IN (SELECT host_id FROM setups) END`;

/** The one write path for results: upload, correction, withdrawal and reindex all go through it, in one transaction. */
export interface Rebuild {
  /** Replaces a file's runs with those of a reading, or with none. */
  file(upload: Upload, file: string, reading: Reading | null): void;
  /** Brings the summaries up to date. */
  finish(): void;
}

function removeRuns(db: Db, file: string): Placement[] {
  const { orm } = db;
  const placements = orm
    .select({ run: runs.id, setup_key: setups.key, setup: setups.id, model: setups.model_id, host: setups.host_id })
    .from(runs)
    .innerJoin(setups, eq(setups.key, runs.setup_key))
    .where(eq(runs.file_id, file))
    .orderBy(runs.key)
    .all();
  if (placements.length === 0) return placements;
  const runKeys = orm.select({ key: runs.key }).from(runs).where(eq(runs.file_id, file));
  const pointKeys = orm.select({ key: points.key }).from(points).where(inArray(points.run_key, runKeys));
  orm.delete(measurements).where(inArray(measurements.point_key, pointKeys)).run();
  orm.delete(points).where(inArray(points.run_key, runKeys)).run();
  orm.delete(runs).where(eq(runs.file_id, file)).run();
  return placements;
}

/** Points each id that a run has left at the one it moved to. */
function recordRedirects(db: Db, before: Placement[], after: Placement[]): void {
  const byRun = new Map(after.map((placement) => [placement.run, placement]));
  const bySetup = new Map(after.map((placement) => [placement.setup, placement]));
  before.forEach((old, index) => {
    const successor = byRun.get(old.run) ?? bySetup.get(old.setup) ?? after[index] ?? after[0];
    for (const kind of ["run", "setup", "model", "host"] as const) {
      if (old[kind] && successor?.[kind] && old[kind] !== successor[kind])
        statement(db, REDIRECT).run(kind, old[kind], successor[kind]);
    }
  });
}

function saveReading(db: Db, file: string, reading: Reading): void {
  const { formats, questions, unread, mapping, fields } = reading;
  const row = {
    formats,
    runs: reading.runs.length,
    measurements: countMeasurements(reading),
    shape: mapping?.shape ?? null,
    warnings: warningsOf(reading),
    questions,
    unread,
    mapping,
    fields,
  };
  db.orm
    .insert(readings)
    .values({ file_id: file, ...row })
    .onConflictDoUpdate({ target: readings.file_id, set: row })
    .run();
}

export function beginRebuild(db: Db): Rebuild {
  const resolve = setupResolver(db);
  const touched = new Set<number>();
  // Of the latest file only, so that an upload of many never holds more than one.
  let atHand = new Map<string, Point[]>();
  return {
    file(upload, file, reading) {
      const before = removeRuns(db, file);
      const after = reading ? insertRuns(db, reading.runs, upload, file, resolve) : [];
      if (reading) saveReading(db, file, reading);
      recordRedirects(db, before, after);
      atHand = new Map(after.map(({ run }, index) => [run, reading?.runs[index]?.points ?? []]));
      for (const { setup_key } of before.concat(after)) touched.add(setup_key);
    },
    finish() {
      refreshSetups(db, touched, atHand);
      statement(db, DROP_UNRETIRED).run();
      countChange(db);
    },
  };
}
