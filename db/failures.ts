import { statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { isRefusal, Refusal } from "@/lib/api/refusal";

/** What can be wrong with a database as a whole, each with its HTTP status and what to do about it. */
const FAULTS = {
  damaged: [500, "is damaged. Stop the server, keep a copy of the file, and restore a backup in its place."],
  notSqlite: [500, "is not a SQLite database. It was left untouched. Check the path, or restore a backup."],
  readOnly: [
    500,
    "is read-only, or its folder is. Nothing was changed. Let this user write to the folder, the file and any -wal and -shm files beside it, then start Inferboard again.",
  ],
  unreachable: [
    500,
    "cannot be opened. Check the path, and that this user may write to the file and its folder, then start Inferboard again.",
  ],
  diskFull: [507, "is on a disk that is full or failing. Nothing was changed. Free some space and try again."],
  locked: [503, "is locked by another program. Nothing was changed. Close that program and try again."],
} as const;

export type Fault = keyof typeof FAULTS;

const SQLITE_FAULTS: [RegExp, Fault][] = [
  [/^SQLITE_CORRUPT/, "damaged"],
  [/^SQLITE_NOTADB/, "notSqlite"],
  [/^SQLITE_READONLY/, "readOnly"],
  [/^SQLITE_CANTOPEN/, "unreachable"],
  [/^SQLITE_(FULL|IOERR)/, "diskFull"],
  [/^SQLITE_BUSY/, "locked"],
];

/** Checking reads every page, which for a larger file would hold up the server. */
const MAX_CHECKED_BYTES = 256 * 2 ** 20;

export class DatabaseError extends Refusal {
  constructor(
    readonly fault: Fault,
    path?: string,
  ) {
    const [status, advice] = FAULTS[fault];
    super(status, `The database ${path ? `${path} ` : ""}${advice}`);
  }
}

/** Drizzle wraps the errors of SQLite. */
function errorCode(error: unknown): string {
  if (!(error instanceof Error)) return "";
  return "code" in error ? String(error.code) : errorCode(error.cause);
}

/** The fault that an error itself names. */
export function faultOf(error: unknown): Fault | undefined {
  if (isRefusal(error)) return (error as Partial<DatabaseError>).fault;
  return SQLITE_FAULTS.find(([code]) => code.test(errorCode(error)))?.[1];
}

/** The same for an error of the system about the database's own file or folder. */
export function faultOfFile(error: unknown): Fault {
  if (/^E(ACCES|PERM|ROFS)$/.test(errorCode(error))) return "readOnly";
  return /^E(NOSPC|DQUOT)$/.test(errorCode(error)) ? "diskFull" : "unreachable";
}

/** Damage that SQLite does not notice in passing surfaces as any error at all, such as JSON that does not parse. */
export function findDamage(path: string): Fault | undefined {
  let sqlite: Sqlite.Database | undefined;
  try {
    if (statSync(path).size > MAX_CHECKED_BYTES) return undefined;
    sqlite = new Sqlite(path, { fileMustExist: true, timeout: 0 });
    return sqlite.pragma("quick_check(1)", { simple: true }) === "ok" ? undefined : "damaged";
  } catch (error) {
    return faultOf(error) === "damaged" ? "damaged" : undefined;
  } finally {
    sqlite?.close();
  }
}

/** The fault of the database at `path` that is behind an error, if there is one. */
export function diagnose(error: unknown, path: string): Fault | undefined {
  return faultOf(error) ?? (isRefusal(error) ? undefined : findDamage(path));
}
