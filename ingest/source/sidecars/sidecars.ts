import type { Origin } from "@/lib/results/reading";
import { folderOf, isWithin } from "@/lib/source/paths";
import { groupBy, sole, unique } from "@/lib/util/collections";
import { hardwareNamed, modelNamed, quantNamed } from "../../identify/public-names";
import { areAlikeModels } from "../naming";
import { modelPart, type PathParts } from "../paths/path-evidence";
import type { Document } from "../source";
import type { Description } from "./describe";
import { TWIN, twinsOf } from "./twins";

/** What one sidecar says, or all that several in one folder agree on. */
export interface Sidecar extends Description {
  origin: Origin;
  folder: string;
}

/** Server logs of several runs lie side by side. What one of them alone says of the run may not hold for the others. */
function agreedEntries<Value>(records: Record<string, Value>[]): Record<string, Value> {
  const stated = records.filter((record) => Object.keys(record).length > 0);
  const overlap = stated.some((record, at) => at > 0 && Object.keys(record).some((key) => key in (stated[0] ?? {})));
  const entries = stated.flatMap((record) => Object.entries(record));
  return Object.fromEntries(
    overlap
      ? Object.entries(stated[0] ?? {}).filter(([key, value]) => stated.every((other) => other[key] === value))
      : entries,
  );
}

function joined(documents: Document[]): Sidecar[] {
  const all = documents.flatMap(({ description }) => description ?? []);
  const [first] = documents;
  if (!first) return [];
  const of = <Key extends keyof Description>(key: Key): Description[Key][] =>
    all.map((description) => description[key]);
  const at = documents.length === 1 ? first.path : `${first.path} and ${documents.length - 1} more`;
  const model = sole(of("model"), (name) => `${modelNamed(name).model} ${modelNamed(name).quant}`);
  const isOfOneModel = model !== undefined || !of("model").some(Boolean);
  return [
    {
      origin: { from: "sidecar", at },
      folder: folderOf(first.path),
      model,
      alias: sole(of("alias")),
      quant: isOfOneModel ? sole(of("quant"), quantNamed) : undefined,
      engine: sole(of("engine")),
      host: sole(of("host")),
      hardware: sole(of("hardware"), (name) => hardwareNamed(name)?.hardware),
      date: sole(of("date"), (date) => date.slice(0, 10)),
      settings: agreedEntries(of("settings")),
      workload: agreedEntries(of("workload")),
    },
  ];
}

/** A config at the top of folders for several models or machines is a template, or is of the last run only. */
function withoutRefuted(sidecar: Sidecar, below: Document[], partsOf: PathParts): Sidecar {
  const paths = below.map(partsOf);
  const models = unique(paths.flatMap((parts) => modelNamed(modelPart(parts)?.model).model ?? []));
  const varies = (name: "quant" | "engine" | "hardware" | "host"): boolean =>
    unique(paths.flatMap((parts) => parts.findLast((part) => part[name])?.[name] ?? [])).length > 1;
  const kept = { ...sidecar };
  if (sidecar.model && models.some((model) => !areAlikeModels(model, models[0] ?? "")))
    Object.assign(kept, { model: undefined, quant: undefined, settings: {}, workload: {} });
  for (const name of ["quant", "engine", "hardware"] as const) if (varies(name)) kept[name] = undefined;
  if (varies("quant") && kept.model) kept.model = modelNamed(kept.model).model ?? undefined;
  if (varies("hardware") || varies("host")) Object.assign(kept, { host: undefined, hardware: undefined });
  return kept;
}

/** A log prints every default. Beside a sidecar it keeps to that one's settings, or it would be a setup of its own. */
function withOwn({ description, path }: Document, others: Sidecar[]): Sidecar[] {
  if (!description) return others;
  const keys = others.flatMap(({ settings }) => Object.keys(settings));
  const settings = Object.entries(description.settings).filter(([key]) => keys.length === 0 || keys.includes(key));
  const origin = { from: "sidecar" as const, at: path };
  return [{ ...description, settings: Object.fromEntries(settings), origin, folder: TWIN }, ...others];
}

/** For a result, the sidecars that describe it: its own text, the one that shares its name, then those of each folder outwards. */
export function sidecarFinder(
  sidecars: Document[],
  results: Document[],
  partsOf: PathParts,
): (result: Document) => Sidecar[] {
  const versions = groupBy(sidecars, ({ path }) => path);
  const twins = twinsOf(
    [...versions.keys()],
    results.map(({ path }) => path),
  );
  const places = groupBy(versions.values(), ([first]) => twins.placeOf(first?.path ?? ""));
  const known = new Map<string, Sidecar[]>();
  const at = (place: string, batch: number): Sidecar[] => {
    // A sidecar that is rewritten with each run still describes the results that came with its earlier version.
    const inForce = (own: Document[]): Document[] => {
      const standing = own.findLast(({ file }) => file.batch <= batch) ?? own[0];
      return standing ? [standing] : [];
    };
    const key = `${batch} ${place}`;
    const documents = known.has(key) ? [] : (places.get(place) ?? []).flatMap(inForce);
    if (documents.length > 0) {
      const below = place.startsWith(TWIN) ? [] : results.filter(({ path }) => isWithin(path, place));
      known.set(
        key,
        joined(documents).map((sidecar) => withoutRefuted(sidecar, below, partsOf)),
      );
    }
    return known.get(key) ?? [];
  };
  const resultBatches = new Set(results.map(({ file }) => file.batch));
  const batches = unique(sidecars.map(({ file }) => file.batch)).sort((a, b) => a - b);
  return (result) => {
    // A sidecar that changed while no result did was corrected, and so holds for the results before it too.
    const next = Math.min(...[...resultBatches].filter((batch) => batch > result.file.batch));
    const batch = batches.findLast((found) => found < next) ?? 0;
    const folders = result.path.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/"));
    return withOwn(
      result,
      [...twins.placesFor(result.path), ...folders.reverse()].flatMap((place) => at(place, batch)),
    );
  };
}
