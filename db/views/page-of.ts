import type { PagedQuery } from "@/lib/views/analyses";
import type { Facets } from "@/lib/views/filters";
import type { Db } from "../connection";
import { countFacets, positionsOf } from "../index/facets";
import type { Selection } from "../index/selection";
import type { IndexedSetup } from "../index/setups";

export interface Page<Item> {
  items: Item[];
  paging: { total: number; offset: number; limit: number; facets?: Facets };
}

/** One page of a view's items, with the filter counts over the setups that the view can show. */
export function pageOf<Item>(
  db: Db,
  items: Item[],
  query: PagedQuery,
  selection: Selection,
  showable: IndexedSetup[],
): Page<Item> {
  const { offset, limit } = query;
  const facets = query.facets ? countFacets(db, positionsOf(showable), selection) : undefined;
  return { items: items.slice(offset, offset + limit), paging: { total: items.length, offset, limit, facets } };
}
