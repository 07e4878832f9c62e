import { setTimeout as sleep } from "node:timers/promises";
import { forget } from "./cache";
import { busyRefusal, type Db, explainedFailure, sqliteCode } from "./connection";

const RETRY_MS = 50;
const GIVE_UP_MS = 120_000;

/** One transaction that may await. Only for a connection that nothing else uses meanwhile: the CLI's or a worker's. */
export async function writeAlone<Result>(db: Db, work: () => Promise<Result>): Promise<Result> {
  try {
    db.sqlite.exec("BEGIN IMMEDIATE");
    const result = await work();
    db.sqlite.exec("COMMIT");
    return result;
  } catch (error) {
    if (db.sqlite.inTransaction) db.sqlite.exec("ROLLBACK");
    forget(db);
    throw explainedFailure(error);
  }
}

/** A small write from the server. It never blocks, so pages are served while this waits for an upload to end. */
export async function writeWhenFree<Result>(db: Db, work: () => Result): Promise<Result> {
  for (const started = Date.now(); Date.now() - started < GIVE_UP_MS; await sleep(RETRY_MS)) {
    const patience = db.sqlite.pragma("busy_timeout", { simple: true });
    try {
      db.sqlite.pragma("busy_timeout = 0");
      return db.sqlite.transaction(work).immediate();
    } catch (error) {
      if (sqliteCode(error).startsWith("SQLITE_BUSY")) continue;
      forget(db);
      throw explainedFailure(error);
    } finally {
      db.sqlite.pragma(`busy_timeout = ${patience}`);
    }
  }
  throw busyRefusal();
}
