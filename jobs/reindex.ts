import type { Db } from "@/db/connection";
import { allFiles, type StoredFile } from "@/db/read/files";
import { writeAlone } from "@/db/transactions";
import { beginRebuild } from "@/db/write/rebuild";
import { rebuildFiles } from "./read-stored";

/** Reads every original again, in one transaction. Returns how many there are. */
export function reindex(db: Db, onFile?: (file: StoredFile) => void): Promise<number> {
  return writeAlone(db, async () => {
    const [files, rebuild] = [allFiles(db), beginRebuild(db)];
    await rebuildFiles(db, rebuild, files, onFile);
    rebuild.finish();
    return files.length;
  });
}
