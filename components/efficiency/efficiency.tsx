"use client";

import type { ReactNode } from "react";
import { presentEfficiency } from "@/lib/present/analyses";
import { capitalised, formatCount, formatPercent, formatQuantity, formatShort } from "@/lib/text/format";
import type { EfficiencyData } from "@/lib/views/analyses";
import { pagePath } from "@/lib/views/routes";
import { FigureLink, InlineBar, Marks, Missing } from "../ui/figure";
import { Hint } from "../ui/hint";
import { SETUP_COLUMN } from "../ui/setup-name";
import { Table } from "../ui/table";
import { Pager } from "../view-frame/controls";
import { NoResults } from "../view-frame/filter-bar";
import { ViewHeader } from "../view-frame/view-header";

type Row = EfficiencyData["rows"][number];

const FORMULA =
  "Each token reads the active weights once. Bytes per token are the weights' stated size, else parameters × bits per weight ÷ 8, scaled by active ÷ total parameters for a mixture of experts. The KV cache is not counted.";

function Share({ row }: { row: Row }): ReactNode {
  const { share, state, message, model_id } = row;
  const needsHost = state === "unknown" && row.bandwidth_gbs === null;
  const mend = needsHost
    ? [pagePath("host", row.host_id), "Set the hardware"]
    : model_id &&
      share === null &&
      state !== "offloaded" && [
        pagePath("model", model_id),
        state === "unknown" ? "Set the parameters" : "Set the active parameters",
      ];
  return (
    <>
      {share !== null && (
        <span className="block max-md:hidden">
          <InlineBar value={share} scale={1} unranked={state === "over"} />
        </span>
      )}
      {message && (
        <span className={state === "over" || state === "far_over" ? "sub text-warn" : "sub"}>
          {message}{" "}
          {mend && (
            <a className="link" href={`${mend[0]}#edit`}>
              {mend[1]}
            </a>
          )}
        </span>
      )}
    </>
  );
}

function weightsNote({ weights_gb, weights_stated, params_b, active_params_b }: Row): string {
  if (weights_gb === null) return "";
  const whole = `${formatQuantity(weights_gb, "GB")} ${weights_stated ? "as stated" : `estimated from ${formatShort(params_b ?? 0)} B`}`;
  return active_params_b && params_b
    ? `${whole} × ${formatShort(active_params_b)}/${formatShort(params_b)} active`
    : whole;
}

export function Efficiency({ data }: { data: EfficiencyData }): ReactNode {
  const { title, conditions } = presentEfficiency(data);
  return (
    <>
      <ViewHeader
        title={title}
        subtitle={
          <>
            {capitalised(conditions)} · <Hint text={FORMULA}>formula</Hint>
          </>
        }
        facets={data.facets}
        exported={{ metric: "decode_tps", concurrency: "1" }}
      />
      {data.rows.length === 0 ? (
        <NoResults
          title="No setup has a one-user decode speed."
          needs="a result with one, and say which hardware it ran on"
        />
      ) : (
        <Table
          label="Shares of the bandwidth limit"
          rows={data.rows}
          columns={[
            SETUP_COLUMN,
            {
              key: "Share",
              numeric: true,
              cell: ({ share, state, withdrawn }) =>
                share === null ? (
                  <Missing withdrawn={withdrawn} />
                ) : (
                  <span className={state === "over" ? "figure text-warn" : "figure"}>{formatPercent(share)}</span>
                ),
            },
            { key: "Of the limit", className: "w-[26%] min-w-32", folds: true, cell: (row) => <Share row={row} /> },
            {
              key: "Read per token",
              folds: true,
              numeric: true,
              cell: (row) => (
                <>
                  {row.gb_per_token ? formatQuantity(row.gb_per_token, "GB") : <Missing />}
                  <span className="sub">{weightsNote(row)}</span>
                </>
              ),
            },
            {
              key: "Decode speed",
              folds: true,
              numeric: true,
              cell: ({ figure }) =>
                figure && (
                  <>
                    <FigureLink figure={figure} unit="tok/s" hint />
                    <span className="block">
                      <Marks marks={figure.marks.filter(({ code }) => code !== "over-bandwidth")} />
                    </span>
                  </>
                ),
            },
            {
              key: "Bandwidth",
              folds: true,
              numeric: true,
              cell: ({ bandwidth_gbs, devices }) =>
                bandwidth_gbs ? (
                  `${(devices ?? 1) > 1 ? `${devices} × ` : ""}${formatCount(bandwidth_gbs)} GB/s`
                ) : (
                  <Missing />
                ),
            },
          ]}
        />
      )}
      <Pager {...data} noun="setups" />
    </>
  );
}
