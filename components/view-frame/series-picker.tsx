"use client";

import type { ReactNode } from "react";
import type { CurvesData } from "@/lib/views/curves";
import { CheckList } from "../ui/check-list";
import { Dropdown } from "../ui/dropdown";
import { useView } from "./view-context";

/** An empty choice needs a value of its own, or it would read as the default one. */
const NONE = "none";

export function SeriesPicker({ series, candidates = [] }: CurvesData): ReactNode {
  const { params, loading, change } = useView();
  if (candidates.length === 0) return null;
  const checked = loading ? params.series.filter((id) => id !== NONE) : series.map((one) => one.series);
  const options = candidates.map(({ series: value, label, points }) => ({ value, label, count: points }));
  return (
    <Dropdown label={`Series: ${series.length} of ${candidates.length}`} active={params.series.length > 0}>
      <CheckList
        name="Series"
        options={options}
        checked={checked}
        onChange={(ids) => change({ series: ids.length > 0 ? ids : [NONE] })}
      />
      <button type="button" className="link px-2 py-1" onClick={() => change({ series: [NONE] })}>
        Untick all
      </button>
    </Dropdown>
  );
}
