import { isOtherHardware, type StatedHardware } from "@/lib/hardware/other-hardware";
import { hardwareLabel } from "@/lib/labels";
import { type Db, statement } from "../connection";
import { type SetupIdentity, setupId } from "../ids";

const STATED = `SELECT DISTINCT runs.hardware, runs.device_count FROM setups JOIN runs ON setup_key = setups.key
  WHERE setups.id = ? AND ifnull(runs.hardware, runs.device_count) IS NOT NULL`;
const EXISTS = "SELECT 1 FROM setups WHERE id = ?";

export type IdentifiedSetup = SetupIdentity & { id: string };

function identified(identity: SetupIdentity): IdentifiedSetup {
  return { ...identity, id: setupId(identity) };
}

function variantOn(identity: SetupIdentity, stated: StatedHardware): IdentifiedSetup {
  const ran_on = hardwareLabel(stated) ?? "1 device";
  // In the order of their keys, as a reader gives them, so that an export reads back as the same setup.
  const entries = Object.entries({ ...identity.settings, ran_on }).sort(([a], [b]) => (a < b ? -1 : 1));
  return identified({ ...identity, settings: Object.fromEntries(entries) });
}

/**
 * One host can hold two kinds of card, or get a new one. A run that states other hardware than its setup's earlier runs
 * goes to a setup of its own, told apart by the setting `ran_on`, so that their figures are never reduced to one.
 */
export function hardwareSeparator(db: Db): (identity: SetupIdentity, stated: StatedHardware) => IdentifiedSetup {
  const statedBySetup = new Map<string, StatedHardware[]>();
  return (identity, { hardware, device_count }) => {
    const [usual, stated] = [identified(identity), { hardware, device_count }];
    if (hardware === null && device_count === null) return usual;
    const earlier = statedBySetup.get(usual.id) ?? statement<StatedHardware>(db, STATED).all(usual.id);
    statedBySetup.set(usual.id, earlier);
    if (earlier.some((other) => other.hardware === hardware && other.device_count === device_count)) return usual;
    const variant = variantOn(identity, stated);
    if (earlier.some((other) => isOtherHardware(other, stated)) || statement(db, EXISTS).get(variant.id))
      return variant;
    earlier.push(stated);
    return usual;
  };
}
