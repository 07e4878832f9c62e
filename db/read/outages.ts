import type { Outage } from "@/lib/analysis/capacity";
import { latest } from "@/lib/collections";
import type { Series } from "@/lib/curve";
import { fitsClass } from "@/lib/summary/failed-loads";
import { type Db, statement } from "../connection";
import type { IndexedSetup } from "../index/setups";

interface StoredOutage extends Outage {
  upload: string;
  day: string;
  context: number | null;
  output: number | null;
}

const OUTAGES = `SELECT concurrency AS users, failed, reason, engine_version, upload_id AS upload, day,
  input_tokens + depth_tokens AS context, output_tokens AS output FROM runs JOIN points ON run_key = runs.key
  WHERE setup_key = ? AND (failed > 0 OR status = 'failed' AND NOT concurrency_assumed)
  AND concurrency IS NOT NULL AND phase = 'warm'
  AND (status = 'failed' AND failed > 0 OR NOT EXISTS (SELECT 1 FROM measurements WHERE point_key = points.key))`;

/** The loads at a curve's lengths that gave no figure because they failed, on its engine version or since. */
export function outagesOn(db: Db, setup: IndexedSetup, series: Series, uploads: string[]): StoredOutage[] {
  const days = new Map(
    series.points.map(({ x, figures }) => [x, latest(Object.values(figures).map(({ day }) => day))]),
  );
  const lastDay = latest([...days.values()]);
  const stands = ({ users, day, failed, engine_version }: StoredOutage): boolean => {
    if (engine_version !== series.engine_version) return day > lastDay;
    const measured = days.get(users) ?? "";
    // A crash that ran on another try of the same day is past; counted failures are that day's result.
    return failed ? day >= measured : day > measured;
  };
  return statement<StoredOutage>(db, OUTAGES)
    .all(setup.key)
    .filter(({ upload }) => uploads.length === 0 || uploads.includes(upload))
    .filter(
      (outage) =>
        fitsClass(outage.context, series.context) && fitsClass(outage.output, series.output) && stands(outage),
    );
}
