import type { Names } from "@/lib/api/edits";
import { compareNames, isPresent, unique } from "@/lib/util/collections";
import type { Db } from "../connection";
import { catalogueOf } from "../memory/catalogue";
import { setupIndex } from "../memory/setups";

export function knownNames(db: Db): Names {
  const { all, hosts, models } = setupIndex(db);
  const sorted = (names: (string | null)[]): string[] => unique(names).filter(isPresent).sort(compareNames);
  const references = (found: Names["host"]): Names["host"] =>
    found
      .map(({ id, label }) => ({ id, label }))
      .sort((a, b) => compareNames(a.label, b.label) || compareNames(a.id, b.id));
  return {
    host: references([...hosts.values()]),
    model: references([...models.values()]),
    hardware: sorted([...catalogueOf(db).map(({ name }) => name), ...all.map(({ hardware }) => hardware)]),
    engine: sorted(all.map(({ row }) => row.engine)),
    quant: sorted(all.map(({ row }) => row.quant)),
  };
}
