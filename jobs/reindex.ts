import type { Db } from "@/db/connection";
import { RULES_VERSION } from "@/db/migrate";
import { allSourceIds, findSource, needsUpgrade, rowsOf } from "@/db/read/sources";
import { writeAlone } from "@/db/transactions";
import { beginRebuild } from "@/db/write/rebuild";
import { setRulesVersion, updateEntry } from "@/db/write/sources";
import { ReadError } from "@/ingest/read-error";
import { isRefusal } from "@/lib/api/refusal";
import { distinctPaths } from "@/lib/source/paths";
import { writeSources } from "./rebuild-source";
import { type OnUnreadable, RESULTS_KEPT } from "./unreadable";

type OnCount = (files: number) => void;

export interface Reindexed {
  files: number;
  /** A sentence for each original that could not be read, with its path and the cause. */
  unreadable: string[];
}

async function readAgain(db: Db, onCount?: OnCount): Promise<Reindexed> {
  const done: Reindexed = { files: 0, unreadable: [] };
  const onFile = (): void => {
    done.files += 1;
    onCount?.(done.files);
  };
  const rebuild = beginRebuild(db);
  for (const id of allSourceIds(db)) {
    const { folder } = findSource(db, id);
    const onUnreadable: OnUnreadable = ({ path, reason }) =>
      done.unreadable.push(`${folder ? `${folder}/` : ""}${path}: ${reason} ${RESULTS_KEPT}`);
    // Without its project file, none of a source can be read.
    await writeSources(db, rebuild, [id], { force: true, onFile, onUnreadable }).catch((error: unknown) => {
      if (!isRefusal(error) && !(error instanceof ReadError)) throw error;
      done.unreadable.push(`${folder ?? `Source ${id}`}: ${error.message.replace(/\.?$/, ".")} ${RESULTS_KEPT}`);
    });
  }
  rebuild.finish();
  setRulesVersion(db, RULES_VERSION);
  return done;
}

/** Format 1 kept no paths, so the files of a folder may share a name. */
function separateNamesakes(db: Db): void {
  for (const row of allSourceIds(db).map((id) => findSource(db, id))) {
    const entries = row.takes_names ? [] : rowsOf(db, row).entries.filter(({ batch }) => batch === 1);
    const paths = distinctPaths(entries.map(({ path }) => path));
    for (const [at, entry] of entries.entries())
      if (paths[at] !== entry.path) updateEntry(db, { ...entry, path: paths[at] ?? "" });
  }
}

/** Reads every original again. One that cannot be read keeps its results. */
export function reindex(db: Db, onCount?: OnCount): Promise<Reindexed> {
  return writeAlone(db, () => readAgain(db, onCount));
}

/** Brings the results of an older database under today's rules, unless another process just has. */
export function upgrade(db: Db, onCount?: OnCount): Promise<Reindexed["unreadable"]> {
  return writeAlone(db, async () => {
    if (!needsUpgrade(db)) return [];
    separateNamesakes(db);
    return (await readAgain(db, onCount)).unreadable;
  });
}
