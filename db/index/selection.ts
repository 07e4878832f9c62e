import { compareNames, unique } from "@/lib/collections";
import { findHardware } from "@/lib/hardware/find-hardware";
import type { Facets, Filters } from "@/lib/views/filters";
import { FACETS, type Facet } from "@/lib/views/routes";
import type { Db } from "../connection";
import { remember } from "../transactions";
import { catalogueOf } from "./catalogue";
import { resolveHosts, resolveModel, resolveSetup } from "./resolve-ids";
import { type IndexedSetup, setupIndex, UNKNOWN } from "./setups";

/** A view's filters, resolved against what is stored. */
export interface Selection {
  facets: [Facet, Set<string>][];
  uploads: string[];
  /** The chosen setups, in the order given. */
  chosen: IndexedSetup[];
  /** Passes the filters that are not facets. */
  admits(setup: IndexedSetup): boolean;
  matches(setup: IndexedSetup): boolean;
}

const MOST_FACET_VALUES = 300;

function facetValues(db: Db, facet: Facet, given: string): string[] {
  if (facet === "model") return [resolveModel(db, given) ?? given];
  if (facet === "host") {
    const hosts = resolveHosts(db, given);
    return hosts.length > 0 ? hosts : [given];
  }
  const known = remember(db, `values ${facet}`, () => unique(setupIndex(db).all.map(({ facets }) => facets[facet])));
  const alike = known.filter((value) => value.toLowerCase() === given.toLowerCase());
  return alike.length > 0 ? alike : [(facet === "hardware" && findHardware(given, catalogueOf(db))?.name) || given];
}

export function select(db: Db, filters: Filters): Selection {
  const facets = FACETS.filter((facet) => filters[facet].length > 0).map((facet): [Facet, Set<string>] => [
    facet,
    new Set(filters[facet].flatMap((given) => facetValues(db, facet, given))),
  ]);
  const chosen = new Set(filters.setup.flatMap((id) => setupIndex(db).byId.get(resolveSetup(db, id) ?? "") ?? []));
  const words = filters.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  const uploads = filters.upload;
  const admits = (setup: IndexedSetup): boolean =>
    (filters.setup.length === 0 || chosen.has(setup)) &&
    (uploads.length === 0 || setup.uploads.some((id) => uploads.includes(id))) &&
    (words.length === 0 || words.every((word) => setup.words.includes(word)));
  const matches = (setup: IndexedSetup): boolean => {
    for (const [facet, values] of facets) if (!values.has(setup.facets[facet])) return false;
    return admits(setup);
  };
  return { facets, uploads, chosen: [...chosen], admits, matches };
}

function labelOf(db: Db, facet: Facet, value: string): string {
  const { hosts, models } = setupIndex(db);
  const host = facet === "host" ? hosts.get(value) : undefined;
  if (host) return host.example ? `${host.label} (example)` : host.label;
  if (value === UNKNOWN) return facet === "model" ? "No model" : "Unknown";
  return (facet === "model" && models.get(value)?.label) || value;
}

/** For each filter value, how many of these setups it would show, given the other filters. */
export function countFacets(db: Db, setups: IndexedSetup[], selection: Selection): Facets {
  const admitted = setups.filter(selection.admits);
  const entries = FACETS.map((facet) => {
    const selected = selection.facets.find(([name]) => name === facet)?.[1] ?? new Set();
    const others = selection.facets.filter(([name]) => name !== facet);
    const counts = new Map([...selected].map((value) => [value, 0]));
    for (const { facets } of admitted) {
      if (others.every(([name, values]) => values.has(facets[name])))
        counts.set(facets[facet], (counts.get(facets[facet]) ?? 0) + 1);
    }
    const options = [...counts]
      .map(([value, count]) => ({ value, label: labelOf(db, facet, value), count, selected: selected.has(value) }))
      .sort((a, b) => b.count - a.count || compareNames(a.label, b.label));
    return [facet, options.filter((option, index) => option.selected || index < MOST_FACET_VALUES)];
  });
  return Object.fromEntries(entries) as Facets;
}
