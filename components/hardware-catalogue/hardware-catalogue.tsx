"use client";

import type { ReactNode } from "react";
import type { HardwareEntry } from "@/lib/api/edits";
import { formatCount } from "@/lib/text/format";
import { api } from "../site/api";
import { useWriter } from "../site/providers";
import { EditForm } from "../ui/edit-form";
import { Missing } from "../ui/figure";
import { Field, numberOrNull } from "../ui/form";
import { Table } from "../ui/table";

function add({ name, memory, bandwidth }: Record<string, string | undefined>): Promise<unknown> {
  return api("/hardware", {
    method: "POST",
    body: { name, memory_gb: numberOrNull(memory), bandwidth_gbs: numberOrNull(bandwidth) },
  });
}

export function HardwareCatalogue({ rows }: { rows: HardwareEntry[] }): ReactNode {
  const writer = useWriter();
  return (
    <>
      <div>
        <h1>Hardware catalogue</h1>
        <p className="mt-0.5 text-muted">
          Data-sheet figures for one device, never measurements. A family whose members differ has no bandwidth.
        </p>
      </div>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,2fr)_minmax(0,1fr)]">
        <div className="lg:order-last">
          {writer && (
            <EditForm
              id="add"
              title="Add hardware"
              note="Hosts whose hardware has this name get its bandwidth at once."
              action="Add"
              send={add}
            >
              <Field label="Name" name="name" className="col-span-full" required maxLength={200} />
              <Field label="Memory (GB)" name="memory" type="number" step="any" min={0} />
              <Field label="Bandwidth (GB/s)" name="bandwidth" type="number" step="any" min={0} />
            </EditForm>
          )}
        </div>
        <Table
          label="Hardware"
          rows={rows}
          columns={[
            { key: "Name", cell: ({ name }) => name },
            {
              key: "Most memory",
              numeric: true,
              cell: ({ memory_gb }) => (memory_gb ? `${formatCount(memory_gb)} GB` : <Missing />),
            },
            {
              key: "Bandwidth",
              numeric: true,
              cell: ({ bandwidth_gbs }) => (bandwidth_gbs ? `${formatCount(bandwidth_gbs)} GB/s` : <Missing />),
            },
          ]}
        />
      </div>
    </>
  );
}
