import { gt, inArray, or, type SQL, sql } from "drizzle-orm";
import { generationOf, isHeld, lasting } from "../cache";
import type { Db } from "../connection";
import { isAmong, prepared } from "../prepared";
import { setupChanges, setups } from "../schema";
import type { IndexedSetup } from "./indexed-setup";
import { SetupIndex } from "./setup-index";

const NAME = "setups";

function changedSince(db: Db, generation: number): number[] {
  return prepared(db, "changed setups", () =>
    db.orm
      .select({ key: setupChanges.setup_key })
      .from(setupChanges)
      .where(gt(setupChanges.generation, sql.placeholder("generation")))
      .prepare(),
  )
    .values({ generation })
    .map(([key]) => key as number);
}

function keysOf({ orm }: Db, where?: SQL): number[] {
  // Joined by SQLite, since a row for each would hold up other requests.
  const found = orm
    .select({ keys: sql<string>`json_group_array(${setups.key})` })
    .from(setups)
    .where(where)
    .get();
  return (JSON.parse(found?.keys ?? "[]") as number[]).sort((a, b) => a - b);
}

/** Every setup. It is held in memory, because filtering it there beats any query. Use it inside `read`. */
export function setupIndex(db: Db): SetupIndex {
  const held = lasting(db, NAME, () => ({ index: new SetupIndex(), generation: null as number | null }));
  if (held.generation !== generationOf(db)) {
    held.index.invalidate(db, held.generation === null ? keysOf(db) : changedSince(db, held.generation));
    held.generation = generationOf(db);
  }
  return held.index.updated(db);
}

/** An index of at least these setups. A job that reports on a few loads only those that share their hosts and models. */
function indexWith(db: Db, wanted: SQL): SetupIndex {
  if (isHeld(db, NAME)) return setupIndex(db);
  const sharing = [setups.host_id, setups.model_id].map((column) =>
    inArray(column, db.orm.select({ column }).from(setups).where(wanted)),
  );
  const index = new SetupIndex();
  index.invalidate(db, keysOf(db, or(...sharing)));
  return index.updated(db);
}

export function setupsByKey(db: Db, keys: number[]): Map<number, IndexedSetup> {
  return indexWith(db, isAmong(setups.key, keys)).byKey;
}

export function setupsById(db: Db, ids: string[]): Map<string, IndexedSetup> {
  return indexWith(db, isAmong(setups.id, ids)).byId;
}
