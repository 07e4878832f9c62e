"use client";

import { memo, type ReactNode, useState } from "react";
import type { SourceReport } from "@/lib/api/sources";
import { formatCount, plural } from "@/lib/text/format";
import { hardwareLabel, joinLabel, setupLabel } from "@/lib/text/labels";
import { useShowMore } from "../ui/show-more";
import { Table } from "../ui/table";
import { setupColumns } from "./setup-columns";

const FIRST_SETUPS = 12;

interface SetupTableProps extends Pick<SourceReport, "setups" | "setups_total"> {
  /** Only what is stored has pages to lead to. */
  stored: boolean;
  /** What to say where there is no setup. */
  empty: string;
}

export const SetupTable = memo(function SetupTable({
  setups,
  setups_total: total,
  stored,
  empty,
}: SetupTableProps): ReactNode {
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const found = setups.filter((setup) => {
    const text = joinLabel(setupLabel(setup), hardwareLabel(setup)).toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const [shown, more] = useShowMore(found, FIRST_SETUPS, "setups");
  return (
    <section className="mt-2 grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h2>{total === 0 ? "No setups" : plural(total, "setup")}</h2>
        {(setups.length > FIRST_SETUPS || search) && (
          <input
            type="search"
            className="input"
            aria-label="Find a setup"
            placeholder="Find a setup"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        )}
      </div>
      {shown.length > 0 ? (
        <Table label="Setups" rows={shown} columns={setupColumns(shown, stored)} />
      ) : (
        <p className="panel px-4 py-3 text-muted">{total === 0 ? empty : "No setup has these words. Try fewer."}</p>
      )}
      {more}
      {total > setups.length && (
        <p className="text-[13px] text-muted">
          Only the first {formatCount(setups.length)} by name can be listed and found here. The boards take them all.
        </p>
      )}
    </section>
  );
});
