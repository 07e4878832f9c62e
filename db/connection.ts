import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite, { type Database, type Statement } from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { Refusal } from "@/lib/api/refusal";
import { packagePath } from "./locations";
import { migrate } from "./migrate";

export interface Db {
  sqlite: Database;
  orm: BetterSQLite3Database;
  /** This connection created the database. */
  created: boolean;
  statements: Map<string, Statement>;
  /** Drizzle's prepared queries, by name. */
  queries: Map<string, unknown>;
  /** What was worked out from the results as they stood at `generation`. */
  memo: { generation: number; values: Map<string, unknown> };
}

/** A writer waits out another's whole upload rather than fail. */
const WAIT_FOR_LOCK_MS = 15 * 60_000;
const MAX_WAL_TRIES = 20;

export function sqliteCode(error: unknown): string {
  if (!(error instanceof Error)) return "";
  return "code" in error ? String(error.code) : sqliteCode(error.cause);
}

/** A failure of the disk or the lock as a refusal that says so; any other error as it is. */
export function explainedFailure(error: unknown): unknown {
  const code = sqliteCode(error);
  if (/^SQLITE_(FULL|IOERR)/.test(code))
    return new Refusal(507, "The disk that holds the database is full or cannot be written. Nothing was changed.");
  if (code.startsWith("SQLITE_CORRUPT")) return new Refusal(500, "The database is damaged. Restore a backup.");
  return code.startsWith("SQLITE_BUSY") ? busyRefusal() : error;
}

export function busyRefusal(): Refusal {
  return new Refusal(503, "The database is busy with a large write. Nothing was changed. Try again in a minute.");
}

function explained(error: unknown, path: string): unknown {
  if (error instanceof Error && error.message.includes("Could not locate the bindings file")) {
    return new Refusal(
      500,
      "better-sqlite3 is not built, because npm skipped its install script. Run `npm install-scripts approve better-sqlite3`, then `npm rebuild better-sqlite3`.",
    );
  }
  if (sqliteCode(error) === "SQLITE_NOTADB")
    return new Refusal(500, `${path} is not a SQLite database. It was left untouched.`);
  return /^(SQLITE_CANTOPEN|SQLITE_READONLY|EACCES|ENOTDIR|EEXIST|EROFS)/.test(sqliteCode(error))
    ? new Refusal(500, `The database ${path} cannot be opened for writing. Check the path and its permissions.`)
    : explainedFailure(error);
}

/** Where two processes switch a new database at once, SQLite turns one away instead of making it wait. */
function switchToWal(sqlite: Database): void {
  for (let tries = 1; ; tries++) {
    try {
      sqlite.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (!sqliteCode(error).startsWith("SQLITE_BUSY") || tries === MAX_WAL_TRIES) throw error;
      sqlite.exec("BEGIN IMMEDIATE; COMMIT");
    }
  }
}

/** Opens a database, creating or migrating it as needed. */
export function openDatabase(path: string, migrationsFolder: string = packagePath("drizzle")): Db {
  let sqlite: Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    sqlite = new Sqlite(path, { timeout: WAIT_FOR_LOCK_MS });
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
      statements: new Map(),
      queries: new Map(),
      memo: { generation: -1, values: new Map() },
    };
  } catch (error) {
    sqlite?.close();
    throw explained(error, path);
  }
}

/** A prepared statement, for the few queries that run too often to be built each time. */
export function statement<Row = unknown>(db: Db, sql: string): Statement<unknown[], Row> {
  const prepared = db.statements.get(sql) ?? db.sqlite.prepare(sql);
  db.statements.set(sql, prepared);
  return prepared as Statement<unknown[], Row>;
}
