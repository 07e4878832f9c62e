"use client";

import type { ReactNode } from "react";
import { formatCount, plural } from "@/lib/text/format";
import { hardwareLabel, joinLabel } from "@/lib/text/labels";
import type { HostData } from "@/lib/views/details";
import { api, useNames } from "../site/api";
import { EditForm } from "../ui/edit-form";
import { Field, numberOrNull } from "../ui/form";
import { ViewHeader } from "../view-frame/view-header";
import { Corrections, changedFrom } from "./corrections";
import { MergeForm } from "./merge-form";
import { ProfileTables, ProfileTabs } from "./profile-tables";

const PRICE_FIELDS = {
  price_per_hour: "Rent per hour",
  purchase_price: "Or purchase price",
  lifetime_years: "Lifetime (years)",
  price_per_kwh: "Electricity per kWh",
  watts: "Draw at the wall (W)",
} as const;

function patchHost(id: string, body: object): Promise<unknown> {
  return api(`/hosts/${encodeURIComponent(id)}`, { method: "PATCH", body });
}

function MachineForm({ data }: { data: HostData }): ReactNode {
  const save = ({ name, hardware, devices }: Record<string, string | undefined>): Promise<unknown> =>
    patchHost(
      data.id,
      changedFrom(data, { name: name || data.name, hardware: hardware || null, device_count: numberOrNull(devices) }),
    );
  return (
    <EditForm
      id="edit"
      title="Machine"
      note={
        <>
          Bandwidth comes from the{" "}
          <a className="link" href="/hardware">
            hardware catalogue
          </a>
          , which you can add to.
        </>
      }
      action="Save the machine"
      send={save}
    >
      <Field label="Name" name="name" maxLength={200} defaultValue={data.name ?? ""} />
      <Field label="Device count" name="devices" type="number" min={1} defaultValue={data.device_count ?? ""} />
      <Field
        label="Hardware"
        name="hardware"
        className="col-span-full"
        maxLength={200}
        suggestions={useNames().data?.hardware ?? []}
        defaultValue={data.hardware ?? ""}
      />
    </EditForm>
  );
}

function PriceForm({ data: { id, price } }: { data: HostData }): ReactNode {
  const save = (fields: Record<string, string | undefined>): Promise<unknown> => {
    const amounts = Object.keys(PRICE_FIELDS).flatMap((key) =>
      Number(fields[key]) ? [[key, Number(fields[key])]] : [],
    );
    const utilisation = fields.utilisation ? Number(fields.utilisation) / 100 : undefined;
    return patchHost(id, {
      price: amounts.length > 0 ? { ...Object.fromEntries(amounts), currency: fields.currency, utilisation } : null,
    });
  };
  return (
    <EditForm
      id="price"
      title="Price"
      note="For the whole host. It is public, like the results."
      action="Save the price"
      send={save}
    >
      {Object.entries(PRICE_FIELDS).map(([key, label]) => (
        <Field
          key={key}
          label={label}
          name={key}
          type="number"
          step="any"
          min={0}
          defaultValue={price?.[key as keyof typeof PRICE_FIELDS] ?? ""}
        />
      ))}
      <Field
        label="Time in use (%)"
        name="utilisation"
        type="number"
        step="any"
        min={0.1}
        max={100}
        placeholder="100"
        defaultValue={price?.utilisation ? Number((price.utilisation * 100).toFixed(3)) : ""}
      />
      <Field
        label="Currency"
        name="currency"
        maxLength={8}
        required
        suggestions={["USD", "EUR", "GBP"]}
        defaultValue={price?.currency ?? "USD"}
      />
    </EditForm>
  );
}

export function Host({ data }: { data: HostData }): ReactNode {
  const { id, label, total, bandwidth_gbs } = data;
  const bandwidth = bandwidth_gbs
    ? `${formatCount(bandwidth_gbs)} GB/s per device by its data sheet`
    : "bandwidth unknown";
  return (
    <>
      <ViewHeader
        title={label}
        subtitle={joinLabel(
          plural(total, "setup"),
          hardwareLabel(data) ?? (data.mixed ? "several kinds of hardware" : "hardware unknown"),
          (data.hardware !== null || !data.mixed) && bandwidth,
          data.rows[0]?.example && "example",
        )}
        exported={{ host: id }}
      />
      <ProfileTabs kind="host" id={id} />
      <ProfileTables data={data} />
      <Corrections>
        <MachineForm data={data} />
        <PriceForm data={data} />
        <MergeForm kind="host" data={data} />
      </Corrections>
    </>
  );
}
