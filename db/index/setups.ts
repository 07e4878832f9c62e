import type { Rig } from "@/lib/analysis/bandwidth-share";
import type { Price } from "@/lib/analysis/cost";
import type { Axis } from "@/lib/boards/curve";
import { colourAssigner } from "@/lib/charts/palette";
import type { Hardware } from "@/lib/hardware/catalogue";
import { findHardware } from "@/lib/hardware/find-hardware";
import { isOtherHardware } from "@/lib/hardware/other-hardware";
import { markDistinct } from "@/lib/setups/distinct-settings";
import { modelKey } from "@/lib/setups/model-key";
import { type Parameters, parametersInName } from "@/lib/setups/model-size";
import type { Setup } from "@/lib/setups/setup";
import { hostLabel, modelLabel } from "@/lib/text/labels";
import { groupBy } from "@/lib/util/collections";
import type { Facet } from "@/lib/views/routes";
import { remember } from "../cache";
import type { Db } from "../connection";
import { isUnnamedId } from "../ids";
import { hostEdits, modelEdits, setups } from "../schema";
import { catalogueOf } from "./catalogue";

export const UNKNOWN = "unknown";

export interface IndexedSetup {
  key: number;
  /** In `all`. */
  position: number;
  setup: Setup;
  rig: Rig;
  model_name: string | null;
  uploads: string[];
  facets: Record<Facet, string>;
  /** Lower-case text that a search looks in. */
  words: string;
  latest_day: string;
  /** The points of its longest curve on each axis, and of its history. */
  points: Record<Axis | "history", number>;
}

export interface Host {
  id: string;
  name: string | null;
  label: string;
  hardware: string | null;
  device_count: number | null;
  /** Its setups state several kinds of hardware, so none of them is the host's own. */
  mixed: boolean;
  price: Price | null;
  example: boolean;
}

export interface Model extends Parameters {
  id: string;
  label: string;
}

/** Every setup with users' corrections applied. It is held in memory, because filtering it there beats any query. */
export interface SetupIndex {
  all: IndexedSetup[];
  byKey: Map<number, IndexedSetup>;
  byId: Map<string, IndexedSetup>;
  hosts: Map<string, Host>;
  models: Map<string, Model>;
}

type SetupRow = typeof setups.$inferSelect;
type HostEdit = typeof hostEdits.$inferSelect;

function latestStated<Key extends keyof SetupRow>(rows: SetupRow[], key: Key): SetupRow[Key] | null {
  return rows.findLast((row) => row[key] !== null)?.[key] ?? null;
}

function hostFrom(id: string, rows: SetupRow[], edit: HostEdit | undefined): Host {
  const name = edit?.name ?? rows[0]?.host_name ?? null;
  const [first, ...others] = rows.filter(({ hardware }) => hardware !== null);
  const mixed = first !== undefined && others.some((row) => isOtherHardware(first, row));
  return {
    id,
    name,
    mixed,
    label: hostLabel({ host: name, host_id: id }),
    hardware: edit?.hardware ?? (mixed ? null : latestStated(rows, "hardware")),
    device_count: edit?.device_count ?? (mixed ? null : latestStated(rows, "device_count")),
    price: edit?.price ?? null,
    example: rows[0]?.example ?? false,
  };
}

function modelFrom(id: string, rows: SetupRow[], edit: Parameters | undefined): Model {
  const named = parametersInName(id);
  return {
    id,
    label: modelLabel({ model: isUnnamedId(id) ? null : id, model_id: id }),
    params_b: edit?.params_b ?? latestStated(rows, "params_b") ?? named.params_b,
    active_params_b: edit?.active_params_b ?? latestStated(rows, "active_params_b") ?? named.active_params_b,
  };
}

function indexed(
  row: SetupRow,
  position: number,
  setup: Setup,
  model: Model | undefined,
  hardware: Hardware | null,
): IndexedSetup {
  const { quant, engine, settings, device_count } = setup;
  const { params_b = null, active_params_b = null } = model ?? {};
  return {
    key: row.key,
    position,
    setup,
    rig: {
      model: setup.model,
      quant,
      settings,
      device_count,
      params_b,
      active_params_b,
      weights_bytes: row.weights_bytes,
      bandwidth_gbs: hardware?.bandwidth_gbs ?? null,
      memory_gb: hardware?.memory_gb ?? null,
    },
    model_name: row.model_name,
    uploads: row.uploads,
    facets: {
      model: row.model_id ?? UNKNOWN,
      host: row.host_id,
      hardware: setup.hardware ?? UNKNOWN,
      engine: engine ?? UNKNOWN,
      quant: quant ?? UNKNOWN,
    },
    words: [
      model?.label,
      row.model_name,
      quant,
      hostLabel(setup),
      setup.hardware,
      engine,
      ...Object.entries(settings).map((pair) => pair.join("=")),
      setup.model && modelKey(setup.model),
    ]
      .join(" ")
      .toLowerCase(),
    latest_day: row.latest_day,
    points: {
      concurrency: row.concurrency_points,
      rate: row.rate_points,
      context: row.context_points,
      history: row.history_points,
    },
  };
}

/** Whom a setup is compared with, the likeliest first: its model elsewhere, the other curves on its axis, its host's models. */
function neighboursOf(row: SetupRow): string[] {
  const axis = row.concurrency_points > 1 ? "concurrency" : row.context_points > 1 ? "context" : null;
  return [`model ${row.model_id}`, ...(axis ? [`axis ${axis}`] : []), `host ${row.host_id}`, "all"];
}

function build(db: Db): SetupIndex {
  const rows = db.orm.select().from(setups).orderBy(setups.key).all();
  const byDay = rows.toSorted((a, b) => Number(a.latest_day > b.latest_day) - Number(a.latest_day < b.latest_day));
  const edits = new Map(
    db.orm
      .select()
      .from(hostEdits)
      .all()
      .map((edit) => [edit.id, edit]),
  );
  const sizes = new Map(
    db.orm
      .select()
      .from(modelEdits)
      .all()
      .map((edit) => [edit.id, edit]),
  );
  const hosts = new Map(
    [...groupBy(byDay, (row) => row.host_id)].map(([id, own]) => [id, hostFrom(id, own, edits.get(id))]),
  );
  const models = new Map(
    [...groupBy(byDay, (row) => row.model_id)].flatMap(([id, own]) =>
      id ? [[id, modelFrom(id, own, sizes.get(id))] as const] : [],
    ),
  );
  const catalogued = new Map<string | null, Hardware | null>();
  const colourOf = colourAssigner();
  const all = rows.map((row, position) => {
    const host = hosts.get(row.host_id);
    // Where a host has had several cards, naming one of them must not relabel the others' results.
    const edit = host?.mixed && findHardware(row.hardware ?? "") ? undefined : edits.get(row.host_id);
    const written = edit?.hardware ?? row.hardware ?? host?.hardware ?? null;
    if (!catalogued.has(written)) catalogued.set(written, findHardware(written ?? "", catalogueOf(db)));
    const hardware = catalogued.get(written) ?? null;
    const setup: Setup = {
      setup: row.id,
      model: row.model_id && !isUnnamedId(row.model_id) ? row.model_id : null,
      model_id: row.model_id,
      quant: row.quant,
      host: host?.name ?? null,
      host_id: row.host_id,
      hardware: hardware?.name ?? written,
      device_count: edit?.device_count ?? row.device_count ?? (row.hardware ? null : (host?.device_count ?? null)),
      engine: row.engine,
      settings: row.settings,
      distinct: "",
      example: row.example,
      colour: colourOf(neighboursOf(row)),
    };
    return indexed(row, position, setup, models.get(row.model_id ?? ""), hardware);
  });
  markDistinct(all.map(({ setup }) => setup));
  return {
    all,
    hosts,
    models,
    byKey: new Map(all.map((found) => [found.key, found])),
    byId: new Map(all.map((found) => [found.setup.setup, found])),
  };
}

export function setupIndex(db: Db): SetupIndex {
  return remember(db, "setups", () => build(db));
}
