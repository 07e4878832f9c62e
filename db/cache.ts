import { type Db, statement } from "./connection";

export function forget(db: Db): void {
  db.memo = { generation: -1, values: new Map() };
}

/** Marks the results as changed, for this process and every other. Call it inside the transaction that changes them. */
export function countChange(db: Db): void {
  statement(
    db,
    "INSERT INTO generation (id, count) VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET count = count + 1",
  ).run();
  forget(db);
}

/** A value worked out once per generation of the results. Use it inside `read`. */
export function remember<Value>(db: Db, key: string, compute: () => Value): Value {
  if (!db.memo.values.has(key)) db.memo.values.set(key, compute());
  return db.memo.values.get(key) as Value;
}

/** Runs queries on one consistent state of the database. */
export function read<Result>(db: Db, queries: () => Result): Result {
  const outermost = !db.sqlite.inTransaction;
  if (outermost) statement(db, "BEGIN").run();
  try {
    const generation = statement<number>(db, "SELECT count FROM generation").pluck().get() ?? 0;
    if (generation !== db.memo.generation) db.memo = { generation, values: new Map() };
    return queries();
  } finally {
    if (outermost && db.sqlite.inTransaction) statement(db, "COMMIT").run();
  }
}
