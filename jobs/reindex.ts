import type { Db } from "@/db/connection";
import { allFiles, type StoredFile } from "@/db/read/files";
import { writeAlone } from "@/db/transactions";
import { rebuildAll } from "./read-stored";

/** Reads every original again, in one transaction. Returns how many there are. */
export function reindex(db: Db, onFile?: (file: StoredFile) => void): Promise<number> {
  return writeAlone(db, async () => {
    const files = allFiles(db);
    await rebuildAll(db, files, onFile);
    return files.length;
  });
}
