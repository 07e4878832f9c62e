import { findHardware } from "@/lib/hardware/find-hardware";
import { modelKey } from "@/lib/setups/model-key";
import type { Filters } from "@/lib/views/filters";
import { FACETS, type Facet } from "@/lib/views/routes";
import type { Db } from "../connection";
import { catalogueOf } from "./catalogue";
import { facetColumn } from "./facets";
import { resolveHosts, resolveModel, resolveSetup } from "./resolve-ids";
import { type IndexedSetup, setupIndex } from "./setups";

/** A view's filters, resolved against what is stored. */
export interface Selection {
  values: Record<Facet, Set<string>>;
  uploads: string[];
  /** The chosen setups, in the order given. */
  chosen: IndexedSetup[];
  /** By the setup's position: a bit for each facet that it fails, and one for any other filter. 0 is a match. */
  misses: Uint8Array;
  matches(setup: IndexedSetup): boolean;
}

const OTHER_FILTER = 1 << FACETS.length;

function facetValues(db: Db, facet: Facet, given: string): string[] {
  if (facet === "model") return [resolveModel(db, given) ?? given];
  if (facet === "host") {
    const hosts = resolveHosts(db, given);
    return hosts.length > 0 ? hosts : [given];
  }
  const alike = facetColumn(db, facet).options.flatMap(({ value }) =>
    value.toLowerCase() === given.toLowerCase() ? value : [],
  );
  return alike.length > 0 ? alike : [(facet === "hardware" && findHardware(given, catalogueOf(db))?.name) || given];
}

function markFacetMisses(db: Db, facet: Facet, values: Set<string>, misses: Uint8Array): void {
  const { options, codes } = facetColumn(db, facet);
  const bitOfCode = options.map(({ value }) => (values.has(value) ? 0 : 1 << FACETS.indexOf(facet)));
  for (let position = 0; position < misses.length; position++)
    misses[position] = (misses[position] ?? 0) | (bitOfCode[codes[position] ?? 0] ?? 0);
}

export function select(db: Db, filters: Filters): Selection {
  const { all, byId } = setupIndex(db);
  const misses = new Uint8Array(all.length);
  const chosen = new Set(filters.setup.flatMap((id) => byId.get(resolveSetup(db, id) ?? "") ?? []));
  const words = filters.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  // A word with digits may be a model's name in another spelling.
  const spellings = words.map((word) => (/[a-z].*\d/.test(word) ? [word, modelKey(word)] : [word]));
  const uploads = filters.upload;
  const admits = (setup: IndexedSetup): boolean =>
    (filters.setup.length === 0 || chosen.has(setup)) &&
    (uploads.length === 0 || setup.uploads.some((id) => uploads.includes(id))) &&
    spellings.every((own) => own.some((word) => setup.words.includes(word)));
  if (filters.setup.length + uploads.length + words.length > 0) {
    for (const setup of all) if (!admits(setup)) misses[setup.position] = OTHER_FILTER;
  }
  const entries = FACETS.map(
    (facet) => [facet, new Set(filters[facet].flatMap((given) => facetValues(db, facet, given)))] as const,
  );
  for (const [facet, values] of entries) if (values.size > 0) markFacetMisses(db, facet, values, misses);
  return {
    values: Object.fromEntries(entries) as Selection["values"],
    uploads,
    chosen: [...chosen],
    misses,
    matches: ({ position }) => misses[position] === 0,
  };
}
