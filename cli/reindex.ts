import { reindex } from "@/jobs/reindex";
import { formatCount, plural } from "@/lib/text/format";
import { type DatabaseOptions, existingDatabasePath, withDatabase } from "./database";
import { progressOf } from "./progress";
import { printable } from "./terminal";

export async function reindexCommand(options: DatabaseOptions): Promise<void> {
  const progress = progressOf("Reading");
  const { files, unreadable } = await withDatabase(existingDatabasePath(options), (db) =>
    reindex(db, progress.update),
  ).finally(progress.end);
  for (const cause of unreadable) console.error(printable(cause));
  const kept = unreadable.length > 0 ? ` ${formatCount(unreadable.length)} could not be read.` : "";
  console.log(`Read ${plural(files, "file")} again.${kept}`);
}
