import { reindex } from "@/jobs/reindex";
import { isRefusal, Refusal } from "@/lib/api/refusal";
import { plural } from "@/lib/text/format";
import { type DatabaseOptions, existingDatabasePath, withDatabase } from "./database";
import { progressOf } from "./progress";

export async function reindexCommand(options: DatabaseOptions): Promise<void> {
  const progress = progressOf("Reading");
  const files = await withDatabase(existingDatabasePath(options), (db) =>
    reindex(db, progress.update).catch((error: unknown) => {
      throw isRefusal(error) ? new Refusal(error.status, `${error.message} The database is as it was.`) : error;
    }),
  ).finally(progress.end);
  console.log(`Read ${plural(files, "file")} again.`);
}
