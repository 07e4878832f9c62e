"use client";

import { type ReactNode, useState } from "react";
import type { UploadHead } from "@/lib/source/overview";
import { api, useWrite } from "../site/api";
import { ErrorNote } from "../ui/error-note";
import { useSave } from "./save-status";

export function UploadActions({ upload: { id, status } }: { upload: UploadHead }): ReactNode {
  const [confirming, setConfirming] = useState(false);
  const withdraw = useSave(async () => {
    await api(`/uploads/${id}`, { method: "PATCH", body: { withdrawn: status === "live" } });
    return status === "live" ? "Withdrawn. Its results have left the boards." : "Restored. Its results count again.";
  });
  const remove = useWrite(
    () => api(`/uploads/${id}`, { method: "DELETE" }),
    () => "/uploads",
  );
  return (
    <>
      <button type="button" className="button" disabled={withdraw.isPending} onClick={() => withdraw.mutate()}>
        {status === "live" ? "Withdraw" : "Restore"}
      </button>
      <button
        type="button"
        className="button danger"
        aria-expanded={confirming}
        onClick={() => setConfirming(!confirming)}
      >
        Delete
      </button>
      {confirming && (
        <p className="notice bad flex w-full flex-wrap items-center gap-3">
          This removes the files of this upload and their figures, also from snapshots. It cannot be undone; withdrawing
          can.
          <button type="button" className="button danger" disabled={remove.isPending} onClick={() => remove.mutate()}>
            Delete for good
          </button>
        </p>
      )}
      <ErrorNote error={remove.error} />
    </>
  );
}
