import type { PagedQuery } from "@/lib/views/analyses";
import type { Facets } from "@/lib/views/filters";
import type { Db } from "../connection";
import { countFacets } from "../memory/facets";
import { itemsOf, type SetupList } from "../memory/kept";
import type { Selection } from "../memory/selection";

export interface Page<Item> {
  items: Item[];
  paging: { total: number; offset: number; limit: number; facets?: Facets };
}

/** One page of a list's selected items, with the filter counts over the setups that the view can show. */
export function pageOf<Item>(
  db: Db,
  list: SetupList<Item>,
  query: PagedQuery,
  selection: Selection,
  showable: Int32Array = list.keys,
): Page<Item> {
  const { offset, limit } = query;
  const keys = selection.among(list.keys);
  const facets = query.facets ? countFacets(db, showable, selection) : undefined;
  return {
    items: itemsOf(list, keys.subarray(offset, offset + limit)),
    paging: { total: keys.length, offset, limit, facets },
  };
}
