import { reindex } from "@/jobs/reindex";
import { plural } from "@/lib/format";
import { isRefusal, Refusal } from "@/lib/refusal";
import { type DatabaseOptions, existingDatabasePath, withDatabase } from "./database";
import { printable } from "./terminal";

export async function reindexCommand(options: DatabaseOptions): Promise<void> {
  const count = await withDatabase(existingDatabasePath(options), (db) =>
    reindex(db, ({ name }) => console.error(printable(`Reading ${name}`))).catch((error: unknown) => {
      throw isRefusal(error) ? new Refusal(error.status, `${error.message} The database is as it was.`) : error;
    }),
  );
  console.log(`Read ${plural(count, "file")} again.`);
}
