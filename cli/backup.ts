import { backUp } from "@/db/backup";
import { type DatabaseOptions, existingDatabasePath, withDatabase } from "./database";

export async function backup(destination: string, options: DatabaseOptions): Promise<void> {
  await withDatabase(existingDatabasePath(options), (db) => backUp(db.sqlite, destination));
  console.log(`Backed up to ${destination}`);
}
