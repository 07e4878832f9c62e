import { eq, sql } from "drizzle-orm";
import { type Build, TRAITS } from "@/lib/source/traits";
import { inKeyOrder } from "@/lib/util/collections";
import type { Db } from "../connection";
import { type SetupIdentity, setupId } from "../ids";
import { prepared } from "../prepared";
import { runs, setups } from "../schema";

/**
 * One name and quant can be two builds. A run that states another publisher, or weights of another size, than its
 * setup's earlier runs goes to a setup of its own, with that as a setting.
 */
export function buildSeparator(db: Db): (identity: SetupIdentity, build: Build) => SetupIdentity {
  const known = new Map<string, Build[]>();
  const buildsOf = (identity: SetupIdentity): Build[] => {
    const id = setupId(identity);
    const query = prepared(db, "builds", () =>
      db.orm
        .selectDistinct({ publisher: runs.publisher, weights_bytes: runs.weights_bytes })
        .from(setups)
        .innerJoin(runs, eq(runs.setup_key, setups.key))
        .where(eq(setups.id, sql.placeholder("id")))
        .prepare(),
    );
    if (!known.has(id)) known.set(id, query.all({ id }));
    return known.get(id) ?? [];
  };
  return (usual, { publisher, weights_bytes }) => {
    if (publisher === null && weights_bytes === null) return usual;
    const build = { publisher, weights_bytes };
    let identity = usual;
    for (const { setting, labelOf, differ } of TRAITS) {
      const label = labelOf(build);
      if (label === null || setting in identity.settings) continue;
      const variant = { ...identity, settings: inKeyOrder(Object.entries({ ...identity.settings, [setting]: label })) };
      const isOther = buildsOf(identity).some((earlier) => labelOf(earlier) !== null && differ(earlier, build));
      if (isOther || buildsOf(variant).length > 0) identity = variant;
    }
    const builds = buildsOf(identity);
    if (!builds.some((other) => other.publisher === publisher && other.weights_bytes === weights_bytes))
      builds.push(build);
    return identity;
  };
}
