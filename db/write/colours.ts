import { and, count, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { leastUsedColour, PALETTE } from "@/lib/charts/palette";
import type { Db } from "../connection";
import { isAmong } from "../prepared";
import { setups } from "../schema";

type SetupRow = typeof setups.$inferSelect;

/** The axis on which a setup will be drawn. */
export function mainAxis(row: Pick<SetupRow, "concurrency_points" | "context_points">): SetupRow["axis"] {
  return row.concurrency_points > 1 ? "concurrency" : row.context_points > 1 ? "context" : null;
}

/** Gives a colour to those of these setups that have none. No other setup's changes. */
export function assignColours(db: Db, keys: number[]): void {
  const uses = new Map<string, number[]>();
  const usesIn = (name: string, group?: SQL): number[] => {
    if (!uses.has(name)) {
      const rows = db.orm
        .select({ colour: setups.colour, setups: count() })
        .from(setups)
        .where(and(group, isNotNull(setups.colour)))
        .groupBy(setups.colour)
        .all();
      uses.set(
        name,
        PALETTE.map((_, colour) => rows.find((row) => row.colour === colour)?.setups ?? 0),
      );
    }
    return uses.get(name) as number[];
  };
  const update = db.orm
    .update(setups)
    .set({ colour: sql`${sql.placeholder("colour")}` })
    .where(eq(setups.key, sql.placeholder("key")))
    .prepare();
  const plain = db.orm
    .select({ key: setups.key, model: setups.model_id, host: setups.host_id, axis: setups.axis })
    .from(setups)
    .where(and(isAmong(setups.key, keys), isNull(setups.colour)))
    .orderBy(setups.key)
    .all();
  for (const { key, model, host, axis } of plain) {
    // Whom it is compared with, the likeliest first: its model elsewhere, the other curves on its axis, its host's models.
    const groups = [
      usesIn(`model ${model}`, model === null ? isNull(setups.model_id) : eq(setups.model_id, model)),
      ...(axis ? [usesIn(`axis ${axis}`, eq(setups.axis, axis))] : []),
      usesIn(`host ${host}`, eq(setups.host_id, host)),
      usesIn("all"),
    ];
    const colour = leastUsedColour(groups);
    for (const counts of groups) counts[colour] = (counts[colour] ?? 0) + 1;
    update.run({ key, colour });
  }
}
