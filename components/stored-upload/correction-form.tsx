"use client";

import { type ReactNode, useState } from "react";
import type { Corrections } from "@/lib/results/hints";
import { ALL_NAMES, MissingNameFields } from "../file-preview/name-fields";
import { type SettingRow, SettingRows, settingsOf } from "../folder-report/setting-rows";
import { changedFrom } from "../model-and-host/corrections";
import { Field, withFormFields } from "../ui/form";
import { useSave } from "./save-status";

type Names = Omit<Corrections, "settings">;

const NO_NAMES: Names = { host: "", hardware: "", model: "", quant: "", engine: "", date: "" };

interface CorrectionFormProps {
  /** What is corrected, such as "all files" or a path. */
  subject: string;
  corrections: Corrections;
  send(change: Corrections): Promise<unknown>;
}

/** A setting whose row is gone is taken back, with an empty string. */
function changedSettings(before: SettingRow[], after: SettingRow[]): Corrections["settings"] {
  const [earlier, later] = [settingsOf(before, true), settingsOf(after, true)];
  return changedFrom(earlier, { ...Object.fromEntries(Object.keys(earlier).map((key) => [key, ""])), ...later });
}

export function CorrectionForm({ subject, corrections, send }: CorrectionFormProps): ReactNode {
  // Only what was typed is held here, so the other fields follow saves that are made elsewhere on the page.
  const [typed, setTyped] = useState<Names>({});
  const [typedRows, setTypedRows] = useState<SettingRow[] | null>(null);
  const { settings = {}, ...saved } = corrections;
  const savedRows = Object.entries(settings).map(([key, value]): SettingRow => [key, String(value ?? "")]);
  const [names, rows] = [{ ...saved, ...typed }, typedRows ?? savedRows];
  const [newNames, newSettings] = [changedFrom({ ...NO_NAMES, ...saved }, typed), changedSettings(savedRows, rows)];
  const save = useSave(async () => {
    await send({ ...newNames, settings: newSettings });
    return `Saved the corrections of ${subject}.`;
  });
  const isChanged = Object.keys({ ...newNames, ...newSettings }).length > 0;
  const forget = (): void => {
    setTyped({});
    setTypedRows(null);
  };
  return (
    <form
      aria-label={`Correct ${subject}`}
      className="panel grid grid-cols-1 gap-3 p-4"
      onSubmit={withFormFields(() => save.mutate(undefined, { onSuccess: forget }))}
    >
      <div>
        <h2 className="wrap-anywhere">Correct {subject}</h2>
        <p className="text-[13px] text-muted">
          A value here replaces what was read, for every run. Empty a name to go back to that.
        </p>
      </div>
      <MissingNameFields gaps={ALL_NAMES} hints={names} onChange={(more) => setTyped({ ...typed, ...more })}>
        <Field
          label="Date"
          type="date"
          value={names.date ?? ""}
          onChange={(event) => setTyped({ ...typed, date: event.target.value })}
        />
      </MissingNameFields>
      <SettingRows rows={rows} canRemove onChange={setTypedRows} />
      <button type="submit" className="button primary justify-self-start" disabled={!isChanged || save.isPending}>
        Save the corrections
      </button>
    </form>
  );
}
