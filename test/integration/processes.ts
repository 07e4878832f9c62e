import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { onTestFinished, vi } from "vitest";

export function connect(database) {
  const sqlite = new Sqlite(database, { timeout: 0 });
  onTestFinished(() => void sqlite.close());
  return sqlite;
}

/** As a long `reindex` does. Returns what ends it. */
export function holdWriteLock(database) {
  const sqlite = connect(database).exec("BEGIN IMMEDIATE");
  return () => void sqlite.exec("ROLLBACK");
}

/** The one child that a server of this test has started. */
export function workerOf(server) {
  return vi.waitFor(() => Number(execFileSync("pgrep", ["-P", String(server.pid)], { encoding: "utf8" })), {
    timeout: 30_000,
    interval: 5,
  });
}

/** Waits until a worker holds the write lock, or has answered. */
export async function untilWriting(database, answer) {
  const sqlite = new Sqlite(database, { timeout: 0 });
  try {
    do sqlite.exec("BEGIN IMMEDIATE; ROLLBACK");
    while ((await Promise.race([answer, sleep(3, "waiting")])) === "waiting");
  } catch (error) {
    if (!error.code.startsWith("SQLITE_BUSY")) throw error;
  } finally {
    sqlite.close();
  }
}
