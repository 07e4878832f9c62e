import type { Outage } from "@/lib/analysis/capacity";
import type { Series } from "@/lib/curve";
import { classOf } from "@/lib/workload";
import { type Db, statement } from "../connection";
import type { IndexedSetup } from "../index/setups";

interface StoredOutage extends Outage {
  upload: string;
  day: string;
  /** Null or 0 where the failed requests left no count. */
  context: number | null;
}

const OUTAGES = `SELECT concurrency AS users, failed, reason, upload_id AS upload, day, input_tokens + depth_tokens AS context
  FROM runs JOIN points ON run_key = runs.key
  WHERE setup_key = ? AND engine_version IS ? AND (failed > 0 OR status = 'failed' AND NOT concurrency_assumed)
  AND concurrency IS NOT NULL AND phase = 'warm'
  AND (status = 'failed' AND failed > 0 OR NOT EXISTS (SELECT 1 FROM measurements WHERE point_key = points.key))`;

/** The loads of a curve that gave no figure because they failed, unless a later day, or a crashed run's own day, has measured them. */
export function outagesOn(db: Db, setup: IndexedSetup, series: Series, uploads: string[]): StoredOutage[] {
  const isSuperseded = ({ users, day, failed }: StoredOutage): boolean =>
    series.points.some(
      ({ x, figures }) =>
        x === users && Object.values(figures).some((figure) => (failed ? figure.day > day : figure.day >= day)),
    );
  return statement<StoredOutage>(db, OUTAGES)
    .all(setup.key, series.engine_version)
    .filter(({ upload }) => uploads.length === 0 || uploads.includes(upload))
    .filter((outage) => (!outage.context || classOf(outage.context) === series.context) && !isSuperseded(outage));
}
