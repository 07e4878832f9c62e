import { compareNames, unique } from "@/lib/util/collections";
import type { Facets } from "@/lib/views/filters";
import { FACETS, type Facet } from "@/lib/views/routes";
import { remember } from "../cache";
import type { Db } from "../connection";
import type { Selection } from "./selection";
import { type IndexedSetup, setupIndex, UNKNOWN } from "./setups";

/** One facet of every setup as small numbers, which count many times faster than names. */
interface FacetColumn {
  /** In order of label. A value's code is its place here. */
  options: { value: string; label: string }[];
  /** By the setup's position in the index. */
  codes: Int32Array;
}

const MAX_FACET_VALUES = 300;

function labelOf(db: Db, facet: Facet, value: string): string {
  const { hosts, models } = setupIndex(db);
  const host = facet === "host" ? hosts.get(value) : undefined;
  if (host) return host.example ? `${host.label} (example)` : host.label;
  if (value === UNKNOWN) return facet === "model" ? "No model" : "Unknown";
  return (facet === "model" && models.get(value)?.label) || value;
}

export function facetColumn(db: Db, facet: Facet): FacetColumn {
  return remember(db, `facet ${facet}`, () => {
    const values = setupIndex(db).all.map(({ facets }) => facets[facet]);
    const options = unique(values)
      .map((value) => ({ value, label: labelOf(db, facet, value) }))
      .sort((a, b) => compareNames(a.label, b.label));
    const codeOf = new Map(options.map(({ value }, code) => [value, code]));
    return { options, codes: new Int32Array(values.map((value) => codeOf.get(value) ?? 0)) };
  });
}

export function positionsOf(setups: IndexedSetup[]): Int32Array {
  return new Int32Array(setups.map(({ position }) => position));
}

function countFacet(db: Db, facet: Facet, positions: Int32Array, { misses, values }: Selection): Facets[Facet] {
  const { options, codes } = facetColumn(db, facet);
  const otherFilters = ~(1 << FACETS.indexOf(facet));
  const counts = new Int32Array(options.length);
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index] ?? 0;
    const code = codes[position] ?? 0;
    if (((misses[position] ?? 0) & otherFilters) === 0) counts[code] = (counts[code] ?? 0) + 1;
  }
  const selected = values[facet];
  const absent = [...selected]
    .filter((value) => !options.some((option) => option.value === value))
    .map((value) => ({ value, label: value }));
  return [...options, ...absent]
    .map(({ value, label }, code) => ({ value, label, count: counts[code] ?? 0, selected: selected.has(value) }))
    .sort((a, b) => b.count - a.count)
    .filter((option, index) => option.selected || (option.count > 0 && index < MAX_FACET_VALUES));
}

/** For each filter value, how many of the setups at these positions it would show, given the other filters. */
export function countFacets(db: Db, positions: Int32Array, selection: Selection): Facets {
  return Object.fromEntries(FACETS.map((facet) => [facet, countFacet(db, facet, positions, selection)])) as Facets;
}
