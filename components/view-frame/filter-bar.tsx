"use client";

import type { ReactNode } from "react";
import { plural } from "@/lib/text/format";
import type { Facets } from "@/lib/views/filters";
import { FACETS, type Facet, FILTER_KEYS, type ParamChanges } from "@/lib/views/routes";
import { CheckList } from "../ui/check-list";
import { Empty } from "../ui/empty";
import { Menu } from "../ui/menu";
import { capitalised, ViewLink } from "./controls";
import { useTypedParam } from "./use-typed-param";
import { useView } from "./view-context";

const NO_FILTERS: ParamChanges = Object.fromEntries([...FILTER_KEYS, "series", "baseline"].map((key) => [key, null]));

function FacetMenu({ facet, options }: { facet: Facet; options: Facets[Facet] }): ReactNode {
  const { params, loading, change } = useView();
  const selected = options.filter((option) => option.selected);
  // The server resolves names and retired ids; until it has answered, the URL is all there is.
  const checked = loading ? params.getAll(facet) : selected.map(({ value }) => value);
  const name = capitalised(facet);
  return (
    <Menu
      label={selected.length > 0 ? `${name}: ${selected.length === 1 ? selected[0]?.label : selected.length}` : name}
      active={selected.length > 0}
    >
      {() => (
        <CheckList
          name={name}
          options={options}
          checked={checked}
          onChange={(values) => change({ [facet]: values, series: null })}
        />
      )}
    </Menu>
  );
}

function Chip({ name, children }: { name: string; children: string }): ReactNode {
  const { change } = useView();
  return (
    <button
      type="button"
      className="button active font-normal"
      aria-label={`Remove the filter: ${children}`}
      onClick={() => change({ [name]: null, series: null })}
    >
      {children} ×
    </button>
  );
}

function useIsFiltered(): boolean {
  const { params } = useView();
  return [...FILTER_KEYS, "series"].some((key) => params.has(key));
}

export function FilterBar({ facets }: { facets: Facets }): ReactNode {
  const { params } = useView();
  const filtered = useIsFiltered();
  const search = useTypedParam(params.get("q") ?? "", (q) => ({ q: q || null, series: null }));
  return (
    <>
      <input
        type="search"
        className="input w-full sm:w-48"
        aria-label="Search"
        placeholder="Search"
        maxLength={200}
        {...search}
      />
      {FACETS.map((facet) => (
        <FacetMenu key={facet} facet={facet} options={facets[facet]} />
      ))}
      {params.has("setup") && <Chip name="setup">{plural(params.getAll("setup").length, "chosen setup")}</Chip>}
      {params.has("upload") && <Chip name="upload">{plural(params.getAll("upload").length, "upload")}</Chip>}
      {filtered && (
        <ViewLink className="link px-1 py-1.5" changes={NO_FILTERS}>
          Clear
        </ViewLink>
      )}
    </>
  );
}

/** `needs` says what a file must hold for this view to show it. */
export function NoResults({ title, needs }: { title: string; needs: string }): ReactNode {
  const filtered = useIsFiltered();
  if (useView().snapshot) return <Empty title={title}>The live view may have results by now.</Empty>;
  return (
    <Empty title={title}>
      {filtered && (
        <>
          <ViewLink changes={NO_FILTERS}>Clear the filters</ViewLink>, or{" "}
        </>
      )}
      <a className="link" href="/upload">
        {filtered ? "upload" : "Upload"}
      </a>{" "}
      {needs}.
    </Empty>
  );
}
