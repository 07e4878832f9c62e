import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "@/lib/api/limits";
import { Refusal } from "@/lib/api/refusal";
import { forget } from "./cache";
import type { Db } from "./connection";
import { faultOf } from "./failures";

const RETRY_MS = 50;
const LONG_WAIT_MS = 1000;

/** Of this process's writes: `wait` repeats while one has long been waiting for another, and `commit` comes just before it commits. */
export const writeEvents = new EventEmitter<{ wait: []; commit: [] }>();

export function tooManyWaiting(): Refusal {
  return new Refusal(503, `${LIMITS.waiting_requests} requests are waiting for their turn. Try again in a minute.`);
}

/** SQLite's own wait for the lock would stop the event loop. */
function tryToBegin({ sqlite }: Db): boolean {
  const timeout = sqlite.pragma("busy_timeout", { simple: true });
  try {
    sqlite.pragma("busy_timeout = 0");
    sqlite.exec("BEGIN IMMEDIATE");
    return true;
  } catch (error) {
    if (faultOf(error) === "locked") return false;
    throw error;
  } finally {
    sqlite.pragma(`busy_timeout = ${timeout}`);
  }
}

/** Waits for the write lock, however long another holds it. Work that does not await is committed before anything else runs. */
async function inTransaction<Result>(db: Db, work: () => Result | Promise<Result>): Promise<Result> {
  for (let waited = 0; !tryToBegin(db); waited += RETRY_MS) {
    if (waited >= LONG_WAIT_MS) writeEvents.emit("wait");
    await sleep(RETRY_MS);
  }
  try {
    const started = work();
    const result = started instanceof Promise ? await started : started;
    writeEvents.emit("commit");
    db.sqlite.exec("COMMIT");
    return result;
  } catch (error) {
    if (db.sqlite.inTransaction) db.sqlite.exec("ROLLBACK");
    forget(db);
    throw error;
  }
}

/** One transaction that may await. Only for a connection that nothing else uses meanwhile: the CLI's or a worker's. */
export function writeAlone<Result>(db: Db, work: () => Promise<Result>): Promise<Result> {
  return inTransaction(db, work);
}

/** A small write that does not await, on a connection that goes on serving pages. Such writes keep their order. */
export async function writeWhenFree<Result>(db: Db, work: () => Result): Promise<Result> {
  if (db.writeQueue.pendingCount >= LIMITS.waiting_requests) throw tooManyWaiting();
  return db.writeQueue(() => inTransaction(db, work));
}
