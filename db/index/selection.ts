import { findHardware } from "@/lib/hardware/find-hardware";
import { modelKey } from "@/lib/setups/model-key";
import type { Filters } from "@/lib/views/filters";
import { FACETS, type Facet } from "@/lib/views/routes";
import type { Db } from "../connection";
import { catalogueOf } from "./catalogue";
import { type FacetFilters, facetColumn } from "./facets";
import type { IndexedSetup } from "./indexed-setup";
import { keysWhere } from "./kept";
import { markMisses, RULED_OUT } from "./misses";
import { resolveHosts, resolveModel, resolveSetup } from "./resolve-ids";
import { setupIndex } from "./setups";

/** A view's filters, resolved against what is stored. */
export interface Selection extends FacetFilters {
  uploads: string[];
  /** The chosen setups, in the order given. */
  chosen: IndexedSetup[];
  matches(setup: IndexedSetup): boolean;
  /** Those of these setups' keys that match. */
  among(keys: Int32Array): Int32Array;
}

function facetValues(db: Db, facet: Facet, given: string): string[] {
  if (facet === "model") return [resolveModel(db, given) ?? given];
  if (facet === "host") {
    const hosts = resolveHosts(db, given);
    return hosts.length > 0 ? hosts : [given];
  }
  const alike = facetColumn(db, facet).options.flatMap(({ value, setups }) =>
    setups > 0 && value.toLowerCase() === given.toLowerCase() ? value : [],
  );
  return alike.length > 0 ? alike : [(facet === "hardware" && findHardware(given, catalogueOf(db))?.name) || given];
}

/** Undefined where the facets are the only filters. */
function otherFilter(filters: Filters, chosen: Set<IndexedSetup>): ((setup: IndexedSetup) => boolean) | undefined {
  const words = filters.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  if (filters.setup.length + filters.upload.length + words.length === 0) return undefined;
  // A word with digits may be a model's name in another spelling.
  const spellings = words.map((word) => (/[a-z].*\d/.test(word) ? [word, modelKey(word)] : [word]));
  const uploads = new Set(filters.upload);
  return (setup) =>
    (filters.setup.length === 0 || chosen.has(setup)) &&
    (uploads.size === 0 || setup.uploads.some((id) => uploads.has(id))) &&
    spellings.every((own) => own.some((word) => setup.words.includes(word)));
}

export function select(db: Db, filters: Filters): Selection {
  const { byKey, byId, revisions } = setupIndex(db);
  const misses = new Int32Array(revisions.length);
  const chosen = new Set(filters.setup.flatMap((id) => byId.get(resolveSetup(db, id) ?? "") ?? []));
  const entries = FACETS.map((facet, number) => {
    const values = new Set(filters[facet].flatMap((given) => facetValues(db, facet, given)));
    if (values.size === 0) return [facet, values];
    const { options, byValue, codes } = facetColumn(db, facet);
    const passes = new Uint8Array(options.length);
    for (const value of values) passes[byValue.get(value)?.code ?? 0] = 1;
    markMisses(misses, number, codes, passes);
    return [facet, values];
  });
  const admits = otherFilter(filters, chosen);
  if (admits) for (const setup of byKey.values()) if (!admits(setup)) misses[setup.key] = RULED_OUT;
  return {
    values: Object.fromEntries(entries),
    uploads: filters.upload.toSorted(),
    chosen: [...chosen],
    misses,
    matches: ({ key }) => misses[key] === 0,
    among: (keys) => keysWhere(keys, (key) => misses[key] === 0),
  };
}
