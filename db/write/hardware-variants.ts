import { and, eq, isNotNull, min, or, sql } from "drizzle-orm";
import { isOtherHardware, type StatedHardware } from "@/lib/hardware/other-hardware";
import { hardwareLabel } from "@/lib/text/labels";
import { inKeyOrder } from "@/lib/util/collections";
import type { Db } from "../connection";
import { type SetupIdentity, setupId } from "../ids";
import { prepared } from "../prepared";
import { runs, setups } from "../schema";

export type IdentifiedSetup = SetupIdentity & { id: string };
type Separator = (identity: SetupIdentity, stated: StatedHardware, day: string) => IdentifiedSetup;

function identified(identity: SetupIdentity): IdentifiedSetup {
  return { ...identity, id: setupId(identity) };
}

function variantOn(identity: SetupIdentity, ran_on: string): IdentifiedSetup {
  return identified({ ...identity, settings: inKeyOrder(Object.entries({ ...identity.settings, ran_on })) });
}

function statedOn(db: Db, id: string): StatedHardware[] {
  return prepared(db, "stated hardware", () =>
    db.orm
      .selectDistinct({ hardware: runs.hardware, device_count: runs.device_count })
      .from(setups)
      .innerJoin(runs, eq(runs.setup_key, setups.key))
      .where(and(eq(setups.id, sql.placeholder("id")), or(isNotNull(runs.hardware), isNotNull(runs.device_count))))
      .prepare(),
  ).all({ id });
}

function storedVariants({ orm }: Db): { setup: IdentifiedSetup; since: string | null }[] {
  return orm
    .select({ setup: setups, since: min(runs.day) })
    .from(setups)
    .leftJoin(runs, eq(runs.setup_key, setups.key))
    .where(sql`${setups.settings} ->> 'ran_on' <> 'unstated'`)
    .groupBy(setups.key)
    .all();
}

/**
 * One host can hold two kinds of card, or get a new one. A run that states other hardware than its setup's earlier runs
 * goes to a setup of its own, told apart by the setting `ran_on`, so that their figures are never reduced to one.
 */
export function hardwareSeparator(db: Db): Separator {
  const statedBySetup = new Map<string, StatedHardware[]>();
  const variants = new Set<string>();
  /** By a setup's id, the first day on which it ran on other hardware too. */
  const mixedSince = new Map<string, string>();
  const noteVariant = (usual: string, variant: string, day: string): void => {
    variants.add(variant);
    if (day < (mixedSince.get(usual) ?? "~")) mixedSince.set(usual, day);
  };
  for (const { setup, since } of storedVariants(db)) {
    const { ran_on: _, ...settings } = setup.settings;
    noteVariant(setupId({ ...setup, settings }), setup.id, since ?? "~");
  }

  return (identity, { hardware, device_count }, day) => {
    const [usual, stated] = [identified(identity), { hardware, device_count }];
    if (hardware === null && device_count === null)
      return day >= (mixedSince.get(usual.id) ?? "~") ? variantOn(identity, "unstated") : usual;
    const earlier = statedBySetup.get(usual.id) ?? statedOn(db, usual.id);
    statedBySetup.set(usual.id, earlier);
    if (earlier.some((other) => other.hardware === hardware && other.device_count === device_count)) return usual;
    const variant = variantOn(identity, hardwareLabel(stated) ?? "1 device");
    if (variants.has(variant.id) || earlier.some((other) => isOtherHardware(other, stated))) {
      noteVariant(usual.id, variant.id, day);
      return variant;
    }
    earlier.push(stated);
    return usual;
  };
}
