import { existsSync } from "node:fs";
import { type Db, explainedFailure, openDatabase } from "@/db/connection";
import { databasePath } from "@/db/locations";
import { Refusal } from "@/lib/refusal";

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

export async function withDatabase<Result>(path: string, use: (db: Db) => Result | Promise<Result>): Promise<Result> {
  const db = openDatabase(path);
  try {
    return await use(db);
  } catch (error) {
    throw explainedFailure(error);
  } finally {
    db.sqlite.close();
  }
}
