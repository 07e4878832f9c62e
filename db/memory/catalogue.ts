import type { HardwareEntry } from "@/lib/api/edits";
import { CATALOGUE, type Hardware } from "@/lib/hardware/catalogue";
import { compareNames } from "@/lib/util/collections";
import { lasting, read, remember } from "../cache";
import type { Db } from "../connection";
import { prepared } from "../prepared";
import { customHardware } from "../schema";

/** The shipped catalogue, then users' entries, which replace one of the same name. It is a new list only when it differs. */
export function catalogueOf(db: Db): Hardware[] {
  return remember(db, "catalogue", () => {
    const added = prepared(db, "custom hardware", () => db.orm.select().from(customHardware).prepare()).all();
    const shipped = CATALOGUE.filter(({ name }) => !added.some((entry) => entry.name === name));
    const base = (name: string): Hardware | undefined => CATALOGUE.find((entry) => entry.name === name);
    return lasting(db, `catalogue ${JSON.stringify(added)}`, () => [
      ...shipped,
      ...added.map((entry) => ({ spellings: [], unified: false, ...base(entry.name), ...entry })),
    ]);
  });
}

export function listHardware(db: Db): HardwareEntry[] {
  return read(db, () => catalogueOf(db))
    .map(({ name, memory_gb, bandwidth_gbs }) => ({ name, memory_gb, bandwidth_gbs }))
    .sort((a, b) => compareNames(a.name, b.name));
}
