import { and, desc, sql } from "drizzle-orm";
import { groupBy } from "@/lib/util/collections";
import type { FailedRun } from "@/lib/views/leaderboard";
import type { Db } from "../connection";
import type { IndexedSetup } from "../memory/indexed-setup";
import { itemOf, itemsOf, keptList, type SetupList } from "../memory/kept";
import type { Selection } from "../memory/selection";
import { isAmongGiven, prepared } from "../prepared";
import { runs } from "../schema";

const MAX_LISTED = 20;

type Run = Pick<typeof runs.$inferSelect, "key" | "id" | "setup_key" | "reason" | "day" | "date" | "upload_id">;

function latestFirst(a: Run, b: Run): number {
  return Number(a.day < b.day) - Number(a.day > b.day) || b.key - a.key;
}

function readFailed(db: Db, setups: IndexedSetup[]): Run[] {
  const { key, id, setup_key, reason, day, date, upload_id } = runs;
  return prepared(db, "failed runs", () =>
    db.orm
      .select({ key, id, setup_key, reason, day, date, upload_id })
      .from(runs)
      // As a literal, so that SQLite sees that the partial index applies.
      .where(and(sql`${runs.status} = 'failed'`, isAmongGiven(setup_key, "setups")))
      .orderBy(desc(day), desc(key))
      .prepare(),
  ).all({ setups: JSON.stringify(setups.map((setup) => setup.key)) });
}

/** The setups with failed runs, by the latest of those. */
function failingSetups(db: Db, uploads: string[]): SetupList<{ setup: IndexedSetup; failed: Run[] }> {
  return keptList(db, JSON.stringify(["failed", uploads]), {
    itemsOf(setups) {
      const own = readFailed(db, setups).filter(({ upload_id }) => uploads.length === 0 || uploads.includes(upload_id));
      const bySetup = groupBy(own, ({ setup_key }) => setup_key);
      return setups
        .filter(({ key }) => bySetup.has(key))
        .map((setup) => ({ setup, failed: bySetup.get(setup.key) ?? [] }));
    },
    compare: (a, b) => latestFirst(a.failed[0] as Run, b.failed[0] as Run),
  });
}

export function failedRuns(db: Db, selection: Selection): { failed: FailedRun[]; failed_total: number } {
  const list = failingSetups(db, selection.uploads);
  const keys = selection.among(list.keys);
  const latest = itemsOf(list, keys.subarray(0, MAX_LISTED))
    .flatMap(({ setup, failed }) => failed.slice(0, MAX_LISTED).map((run) => ({ setup, run })))
    .sort((a, b) => latestFirst(a.run, b.run))
    .slice(0, MAX_LISTED);
  return {
    failed: latest.map(({ setup, run: { id, reason, day, date, upload_id } }) => ({
      ...setup.setup,
      run: id,
      reason,
      day,
      undated: date === null,
      uploads: [upload_id],
    })),
    failed_total: keys.reduce((total, key) => total + itemOf(list, key).failed.length, 0),
  };
}
