import { sql } from "drizzle-orm";
import type { Db } from "./connection";
import { inserter, prepared } from "./prepared";
import { generation, setupChanges } from "./schema";

/** What a connection holds in memory. */
interface Cache {
  /** The state of the database that it last saw. */
  generation: number;
  /** It has seen a change of its own, which may yet be rolled back. */
  uncommitted: boolean;
  /** Cheap values, which the next write drops. */
  remembered: Map<string, unknown>;
  /** Values that their owners bring up to date. */
  lasting: Map<string, unknown>;
}

function cacheOf(db: Db): Cache {
  return prepared(db, "cache", () => ({
    generation: -1,
    uncommitted: false,
    remembered: new Map(),
    lasting: new Map(),
  }));
}

function see(cache: Cache, count: number): void {
  if (count === cache.generation) return;
  if (count < cache.generation) cache.lasting.clear();
  cache.remembered.clear();
  cache.generation = count;
}

function valueIn<Value>(values: Map<string, unknown>, key: string, compute: () => Value): Value {
  if (!values.has(key)) values.set(key, compute());
  return values.get(key) as Value;
}

/** Call it after a rollback. */
export function forget(db: Db): void {
  const cache = cacheOf(db);
  if (cache.uncommitted) see(cache, -1);
}

/** Tells this process and every other which setups have changed. Call it inside the transaction that changes them. */
export function countChange(db: Db, setupKeys: Iterable<number> = []): void {
  const { count } = db.orm
    .insert(generation)
    .values({ id: 1, count: 1 })
    .onConflictDoUpdate({ target: generation.id, set: { count: sql`${generation.count} + 1` } })
    .returning()
    .get();
  const note = inserter(db, setupChanges, "replace");
  for (const setup_key of setupKeys) note({ setup_key, generation: count });
  see(cacheOf(db), count);
  cacheOf(db).uncommitted = true;
}

export function generationOf(db: Db): number {
  return cacheOf(db).generation;
}

/** A value worked out again after each write, so it must be cheap however many setups there are. Use it inside `read`. */
export function remember<Value>(db: Db, key: string, compute: () => Value): Value {
  return valueIn(cacheOf(db).remembered, key, compute);
}

/** A value that outlasts writes, but not a rollback of one that it may have seen. */
export function lasting<Value>(db: Db, key: string, create: () => Value): Value {
  return valueIn(cacheOf(db).lasting, key, create);
}

export function isHeld(db: Db, key: string): boolean {
  return cacheOf(db).lasting.has(key);
}

/** Runs queries on one consistent state of the database. */
export function read<Result>(db: Db, queries: () => Result): Result {
  const cache = cacheOf(db);
  if (!db.sqlite.inTransaction) cache.uncommitted = false;
  const inTransaction = prepared(db, "read", () => db.sqlite.transaction((work: () => unknown) => work()));
  const count = prepared(db, "generation", () => db.orm.select().from(generation).prepare());
  const work = (): Result => {
    see(cache, count.get()?.count ?? 0);
    return queries();
  };
  return db.sqlite.inTransaction ? work() : (inTransaction(work) as Result);
}
