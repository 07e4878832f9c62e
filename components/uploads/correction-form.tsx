"use client";

import type { ReactNode } from "react";
import type { Corrections } from "@/lib/hints";
import { changedFrom } from "../details/corrections";
import { EditForm } from "../details/edit-form";
import { api } from "../shell/api";
import { Field } from "../ui/form";
import { useSuggestions } from "../upload/gap-fields";
import { capitalised } from "../view/controls";

const NAMES = ["host", "model", "quant", "engine"] as const;
const NONE = { host: "", model: "", quant: "", engine: "", date: "" };

export function CorrectionForm({
  path,
  title,
  corrections,
}: {
  path: string;
  title: string;
  corrections: Corrections;
}): ReactNode {
  const suggestions = useSuggestions();
  return (
    <EditForm
      id={`correct${path.replaceAll("/", "-")}`}
      title={title}
      note="A value here replaces what the file says, for every run in it. Empty a field to go back to the file's own."
      action="Save the corrections"
      send={(fields) =>
        api(path, { method: "PATCH", body: { corrections: changedFrom({ ...NONE, ...corrections }, fields) } })
      }
    >
      {NAMES.map((name) => (
        <Field
          key={name}
          label={capitalised(name)}
          name={name}
          maxLength={200}
          suggestions={suggestions[name]}
          defaultValue={corrections[name]}
        />
      ))}
      <Field label="Date" name="date" type="date" defaultValue={corrections.date} />
    </EditForm>
  );
}
