import { eq } from "drizzle-orm";
import type { Names } from "@/lib/results/hints";
import { groupBy, unique } from "@/lib/util/collections";
import type { Db } from "../connection";
import { isUnnamedId } from "../ids";
import { isAmong } from "../prepared";
import { hostEdits, merges, runs, setups } from "../schema";

/** By file, the host and the model that a user named by renaming or merging, where all its runs share them. */
export function givenNames(db: Db, files: string[]): Map<string, Pick<Names, "host" | "model">> {
  const rows = db.orm
    .selectDistinct({
      file: runs.file_id,
      host_id: setups.host_id,
      host: setups.host_name,
      renamed: hostEdits.name,
      model: setups.model_id,
    })
    .from(runs)
    .innerJoin(setups, eq(setups.key, runs.setup_key))
    .leftJoin(hostEdits, eq(hostEdits.id, setups.host_id))
    .where(isAmong(runs.file_id, files))
    .all();
  const merged = db.orm
    .select()
    .from(merges)
    .all()
    .filter(({ from_id }) => isUnnamedId(from_id));
  const targets = new Set(merged.map(({ kind, into_id }) => `${kind} ${into_id}`));
  const only = (names: (string | null)[]): string | undefined => (unique(names).length === 1 && names[0]) || undefined;
  return new Map(
    [...groupBy(rows, ({ file }) => file)].map(([file, own]) => [
      file,
      {
        host: only(own.map(({ renamed, host, host_id }) => renamed ?? (targets.has(`host ${host_id}`) ? host : null))),
        model: only(
          own.map(({ model }) => (model && targets.has(`model ${model}`) && !isUnnamedId(model) ? model : null)),
        ),
      },
    ]),
  );
}
