import { isOtherHardware, type StatedHardware } from "@/lib/hardware/other-hardware";
import { hardwareLabel } from "@/lib/text/labels";
import { inKeyOrder } from "@/lib/util/collections";
import { type Db, statement } from "../connection";
import { type SetupIdentity, setupId } from "../ids";

const STATED = `SELECT DISTINCT runs.hardware, runs.device_count FROM setups JOIN runs ON setup_key = setups.key
  WHERE setups.id = ? AND ifnull(runs.hardware, runs.device_count) IS NOT NULL`;
const VARIANTS = `SELECT id, model_id, quant, host_id, engine, settings,
  (SELECT min(day) FROM runs WHERE setup_key = setups.key) AS since FROM setups WHERE settings ->> 'ran_on' <> 'unstated'`;

export type IdentifiedSetup = SetupIdentity & { id: string };
type StoredVariant = Omit<IdentifiedSetup, "settings"> & { settings: string; since: string };
type Separator = (identity: SetupIdentity, stated: StatedHardware, day: string) => IdentifiedSetup;

function identified(identity: SetupIdentity): IdentifiedSetup {
  return { ...identity, id: setupId(identity) };
}

function variantOn(identity: SetupIdentity, ran_on: string): IdentifiedSetup {
  return identified({ ...identity, settings: inKeyOrder(Object.entries({ ...identity.settings, ran_on })) });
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
  for (const stored of statement<StoredVariant>(db, VARIANTS).all()) {
    const { ran_on: _, ...settings } = JSON.parse(stored.settings);
    noteVariant(setupId({ ...stored, settings }), stored.id, stored.since);
  }

  return (identity, { hardware, device_count }, day) => {
    const [usual, stated] = [identified(identity), { hardware, device_count }];
    if (hardware === null && device_count === null)
      return day >= (mixedSince.get(usual.id) ?? "~") ? variantOn(identity, "unstated") : usual;
    const earlier = statedBySetup.get(usual.id) ?? statement<StatedHardware>(db, STATED).all(usual.id);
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
