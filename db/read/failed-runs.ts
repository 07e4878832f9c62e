import { desc, sql } from "drizzle-orm";
import type { FailedRun } from "@/lib/views/leaderboard";
import { remember } from "../cache";
import type { Db } from "../connection";
import type { Selection } from "../index/selection";
import { type IndexedSetup, setupIndex } from "../index/setups";
import { runs } from "../schema";

const MAX_LISTED = 20;

export function failedRuns(db: Db, { matches, uploads }: Selection): { failed: FailedRun[]; failed_total: number } {
  const all = remember(db, "failed runs", () =>
    db.orm
      .select({
        run: runs.id,
        key: runs.setup_key,
        reason: runs.reason,
        day: runs.day,
        date: runs.date,
        upload: runs.upload_id,
      })
      .from(runs)
      .where(sql`${runs.status} = 'failed'`)
      .orderBy(desc(runs.day))
      .all()
      .map((row) => ({ ...row, setup: setupIndex(db).byKey.get(row.key) as IndexedSetup })),
  );
  const selected = all.filter(
    ({ setup, upload }) => matches(setup) && (uploads.length === 0 || uploads.includes(upload)),
  );
  return {
    failed: selected.slice(0, MAX_LISTED).map(({ setup, run, reason, day, date, upload }) => ({
      ...setup.setup,
      run,
      reason,
      day,
      undated: date === null,
      uploads: [upload],
    })),
    failed_total: selected.length,
  };
}
