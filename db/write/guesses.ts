import { gt, inArray, isNotNull, or } from "drizzle-orm";
import type { Db } from "../connection";
import { files, readings } from "../schema";

export function dropLegacyMappings({ orm }: Db): void {
  orm.update(files).set({ legacy_mapping: null }).where(isNotNull(files.legacy_mapping)).run();
}

/** Of every file that has guesses, or may have when it is inferred anew. */
export function acceptAllGuesses({ orm }: Db): void {
  const guessing = orm
    .select({ id: readings.file_id })
    .from(readings)
    .where(or(isNotNull(readings.shape), gt(readings.guesses, 0)));
  orm.update(files).set({ guesses_accepted: true }).where(inArray(files.id, guessing)).run();
}
