"use client";

import type { ReactNode } from "react";
import type { Profile } from "@/lib/views/details";
import { pagePath } from "@/lib/views/routes";
import { api, useNames, useWrite } from "../site/api";
import { ErrorNote } from "../ui/error-note";
import { withFormFields } from "../ui/form";

export function MergeForm({
  kind,
  data: { id, label, merged, likely_matches },
}: {
  kind: "model" | "host";
  data: Profile;
}): ReactNode {
  const others = (useNames().data?.[kind] ?? []).filter((other) => other.id !== id);
  const merge = useWrite(
    (into: string) => api<{ id: string }>("/merges", { method: "POST", body: { kind, from: id, into } }),
    (result) => pagePath(kind, result.id),
  );
  const undo = useWrite((from: string) => api(`/merges?${new URLSearchParams({ kind, from })}`, { method: "DELETE" }));
  return (
    <form
      aria-label="Merge"
      className="panel grid grid-cols-1 content-start gap-3 p-4"
      onSubmit={withFormFields(({ into = "" }) => merge.mutate(into))}
    >
      <div>
        <h3>Merge</h3>
        <p className="text-[13px] text-muted">
          If {label} is another {kind} under a second name. Links keep working, and it can be undone.
        </p>
      </div>
      {likely_matches.map((match) => (
        <p key={match.id} className="flex flex-wrap items-center justify-between gap-2">
          <span>
            Likely match:{" "}
            <a className="link" href={pagePath(kind, match.id)}>
              {match.label}
            </a>
          </span>
          <button
            type="button"
            className="button"
            aria-label={`Merge into ${match.label}`}
            disabled={merge.isPending}
            onClick={() => merge.mutate(match.id)}
          >
            Merge into it
          </button>
        </p>
      ))}
      <div className="flex gap-2">
        <select name="into" aria-label={`The ${kind} to merge into`} className="input flex-1" required defaultValue="">
          <option value="" disabled>
            Choose a {kind}
          </option>
          {others.map((other) => (
            <option key={other.id} value={other.id}>
              {other.label}
              {other.id.startsWith("example~") && " (example)"}
            </option>
          ))}
        </select>
        <button type="submit" className="button" disabled={merge.isPending}>
          Merge
        </button>
      </div>
      {merged.map((source) => (
        <p key={source.id} className="flex flex-wrap items-center justify-between gap-2">
          <span>
            {source.label} was merged into this {kind}.
          </span>
          <button
            type="button"
            className="button"
            aria-label={`Undo the merge of ${source.label}`}
            disabled={undo.isPending}
            onClick={() => undo.mutate(source.id)}
          >
            Undo
          </button>
        </p>
      ))}
      <ErrorNote error={merge.error ?? undo.error} />
    </form>
  );
}
