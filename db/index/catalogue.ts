import { CATALOGUE, type Hardware } from "@/lib/hardware/catalogue";
import type { Db } from "../connection";
import { customHardware } from "../schema";
import { remember } from "../transactions";

/** The shipped catalogue, then users' entries, which replace one of the same name. */
export function catalogueOf(db: Db): Hardware[] {
  return remember(db, "catalogue", () => {
    const added = db.orm.select().from(customHardware).all();
    const shipped = CATALOGUE.filter(({ name }) => !added.some((entry) => entry.name === name));
    const base = (name: string): Hardware | undefined => CATALOGUE.find((entry) => entry.name === name);
    return [...shipped, ...added.map((entry) => ({ spellings: [], unified: false, ...base(entry.name), ...entry }))];
  });
}
