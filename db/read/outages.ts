import type { Outage } from "@/lib/analysis/capacity";
import type { CurvePoint, Series } from "@/lib/boards/curve";
import { fitsClass } from "@/lib/summary/failed-loads";
import { compareSittings, isLater, type Sitting, sittingsOf, tierOf } from "@/lib/summary/sittings";
import { type Db, statement } from "../connection";
import type { IndexedSetup } from "../index/setups";
import { bareRuns } from "./stored-runs";

interface StoredOutage extends Outage {
  upload: string;
  run: string;
  context: number | null;
  output: number | null;
}

const OUTAGES = `SELECT concurrency AS users, failed, reason, engine_version, upload_id AS upload, runs.id AS run,
  input_tokens + depth_tokens AS context, output_tokens AS output FROM runs JOIN points ON run_key = runs.key
  WHERE setup_key = ? AND (failed > 0 OR status = 'failed' AND NOT concurrency_assumed)
  AND concurrency IS NOT NULL AND phase = 'warm'
  AND (status = 'failed' AND failed > 0 OR NOT EXISTS (SELECT 1 FROM measurements WHERE point_key = points.key))`;

/** The loads at a curve's lengths that gave no figure because they failed, on its engine version or since. */
export function outagesOn(db: Db, setup: IndexedSetup, series: Series, uploads: string[]): StoredOutage[] {
  const outages = statement<StoredOutage>(db, OUTAGES)
    .all(setup.key)
    .filter(({ upload }) => uploads.length === 0 || uploads.includes(upload))
    .filter(({ context, output }) => fitsClass(context, series.context) && fitsClass(output, series.output));
  if (outages.length === 0) return outages;
  const runs = bareRuns(db, setup.key, uploads);
  const sittingOf = sittingsOf(runs);
  const sittings = new Map(runs.map((run) => [run.id, sittingOf(run)]));
  const latestOf = (points: CurvePoint[]): Sitting | undefined =>
    points
      .flatMap(({ figures }) => Object.values(figures).flatMap(({ run }) => sittings.get(run) ?? []))
      .sort(compareSittings)
      .at(-1);
  const swept = latestOf(series.points);
  return outages.filter(({ run, users, failed, engine_version }) => {
    const sitting = sittings.get(run);
    if (!sitting || !swept || tierOf(sitting) > tierOf(swept)) return false;
    if (engine_version !== series.engine_version) return isLater(sitting, swept) && !sitting.rerun;
    const measured = latestOf(series.points.filter(({ x }) => x === users));
    // A crash that ran on another try of the same sitting is past; counted failures are that sitting's result.
    return !measured || (sitting === measured ? Boolean(failed) : compareSittings(sitting, measured) > 0);
  });
}
