"use client";

import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { ErrorNote } from "../ui/error-note";
import { api, useWrite } from "./api";
import { useWriter } from "./providers";

export function ExamplesBanner(): ReactNode {
  const writer = useWriter();
  const [justUploaded] = useQueryState("highlight");
  const remove = useWrite(() => api("/examples", { method: "DELETE" }));
  return (
    <aside aria-label="Examples" className={justUploaded ? "notice" : "-mb-1 text-[13px] text-muted"}>
      {justUploaded
        ? "You now have results of your own. The examples are still ranked beside them. "
        : "Example results are loaded, and marked as such. "}
      {writer?.admin && (
        <button type="button" className="link" disabled={remove.isPending} onClick={() => remove.mutate()}>
          Remove the examples
        </button>
      )}
      <ErrorNote error={remove.error} />
    </aside>
  );
}
