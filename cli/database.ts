import { existsSync } from "node:fs";
import { type Db, openDatabase } from "@/db/connection";
import { databasePath } from "@/db/locations";
import { needsUpgrade } from "@/db/read/sources";
import { writeEvents } from "@/db/transactions";
import { Refusal } from "@/lib/api/refusal";
import { progressOf } from "./progress";
import { printable } from "./terminal";

export interface DatabaseOptions {
  db?: string;
}

/** For commands that only make sense on stored results: a mistyped path must not look like an empty database. */
export function existingDatabasePath(options: DatabaseOptions): string {
  const path = databasePath(options.db);
  if (!existsSync(path))
    throw new Refusal(404, `There is no database at ${path}. Name one with --db or INFERBOARD_DB.`);
  return path;
}

/** The readers are loaded only where they are needed, which spares the other commands their start-up time. */
async function upgradeIfOlder(db: Db): Promise<void> {
  if (!needsUpgrade(db)) return;
  console.error("The database is from an older Inferboard. Its originals are being read again, once.");
  const [{ upgrade }, progress] = [await import("@/jobs/reindex"), progressOf("Reading")];
  const unreadable = await upgrade(db, progress.update).finally(progress.end);
  for (const cause of unreadable) console.error(printable(cause));
}

function announceWait(): void {
  console.error("Waiting for another write to the database to end.");
}

export async function withDatabase<Result>(path: string, use: (db: Db) => Result | Promise<Result>): Promise<Result> {
  const db = openDatabase(path);
  writeEvents.once("wait", announceWait);
  try {
    await upgradeIfOlder(db);
    return await use(db);
  } finally {
    writeEvents.off("wait", announceWait);
    db.sqlite.close();
  }
}
