import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import pLimit, { type LimitFunction } from "p-limit";
import { Refusal } from "@/lib/api/refusal";
import { DatabaseError, faultOf, faultOfFile } from "./failures";
import { packagePath } from "./locations";
import { migrate } from "./migrate";

export interface Db {
  sqlite: Database;
  orm: BetterSQLite3Database;
  /** This connection created the database. */
  created: boolean;
  /** Where small writes wait for their turn. */
  writeQueue: LimitFunction;
  /** What `prepared` has built for this connection, by name. */
  queries: Map<string, unknown>;
}

/** The longest that SQLite takes. Opening waits out another process's migration, however long that is. */
const BUSY_TIMEOUT_MS = 2 ** 31 - 1;
const MAX_WAL_TRIES = 20;

function explainOpening(error: unknown, path: string): unknown {
  if (error instanceof Error && error.message.includes("Could not locate the bindings file")) {
    return new Refusal(
      500,
      "better-sqlite3 is not built, because npm skipped its install script. Run `npm install-scripts approve better-sqlite3`, then `npm rebuild better-sqlite3`.",
    );
  }
  const fault = (error as NodeJS.ErrnoException).syscall === "mkdir" ? faultOfFile(error) : faultOf(error);
  return fault ? new DatabaseError(fault, path) : error;
}

/** Where two processes switch a new database at once, SQLite turns one away instead of making it wait. */
function switchToWal(sqlite: Database): void {
  for (let tries = 1; ; tries++) {
    try {
      sqlite.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (faultOf(error) !== "locked" || tries === MAX_WAL_TRIES) throw error;
      sqlite.exec("BEGIN IMMEDIATE; COMMIT");
    }
  }
}

/** Opens a database, creating or migrating it as needed. */
export function openDatabase(path: string, migrationsFolder: string = packagePath("drizzle")): Db {
  let sqlite: Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    sqlite = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
    // Takes effect on a new database only. A large upload then needs a quarter of the writes.
    sqlite.pragma("page_size = 16384");
    const created = migrate(sqlite, migrationsFolder);
    switchToWal(sqlite);
    sqlite.pragma("synchronous = FULL");
    sqlite.pragma("foreign_keys = ON");
    sqlite.pragma(`journal_size_limit = ${64 * 2 ** 20}`);
    return {
      sqlite,
      orm: drizzle(sqlite),
      created,
      writeQueue: pLimit(1),
      queries: new Map(),
    };
  } catch (error) {
    sqlite?.close();
    throw explainOpening(error, path);
  }
}
