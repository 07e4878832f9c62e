"use client";

import { type ReactNode, useState } from "react";
import type { UploadDetail } from "@/lib/api/uploads";
import { mayChange } from "@/lib/may-change";
import { api, useWrite } from "../shell/api";
import { useWriter } from "../shell/providers";
import { ErrorNote } from "../ui/error-note";
import { CorrectionForm } from "./correction-form";
import { StoredFile } from "./stored-file";
import { UploadStatus, uploadedAt, uploadTitle } from "./upload-status";

function Actions({ upload: { id, status } }: { upload: UploadDetail }): ReactNode {
  const [confirming, setConfirming] = useState(false);
  const withdraw = useWrite(() => api(`/uploads/${id}`, { method: "PATCH", body: { withdrawn: status === "live" } }));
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
          This removes the files and their figures, also from snapshots. It cannot be undone; withdrawing can.
          <button type="button" className="button danger" disabled={remove.isPending} onClick={() => remove.mutate()}>
            Delete for good
          </button>
        </p>
      )}
      <ErrorNote error={withdraw.error ?? remove.error} />
    </>
  );
}

export function StoredUpload({ upload }: { upload: UploadDetail }): ReactNode {
  const writer = useWriter();
  const editable = writer !== null && mayChange(writer, upload.uploader);
  const firstAsking = upload.files.find(({ questions }) => questions.length > 0);
  return (
    <>
      <div>
        <h1>{uploadTitle(upload)}</h1>
        <p className="mt-0.5 text-muted">
          Uploaded {uploadedAt(upload)} by {upload.uploader} <UploadStatus upload={upload} />
        </p>
      </div>
      {upload.status === "withdrawn" && (
        <p className="notice warn">
          This upload is withdrawn. Its results are in no view, export or snapshot until it is restored.
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        {upload.status === "live" && (
          <a className="button" href={`/?${upload.example ? "upload" : "highlight"}=${upload.id}`}>
            Rank its results
          </a>
        )}
        {editable && <Actions upload={upload} />}
        {!writer && (
          <span className="text-muted">
            <a className="link" href={`/sign-in?next=/uploads/${upload.id}`}>
              Sign in
            </a>{" "}
            to answer questions or make corrections.
          </span>
        )}
      </div>
      {upload.files.map((file) => (
        <StoredFile key={file.id} file={file} editable={editable} startsOpen={file === firstAsking} />
      ))}
      {editable && (
        <CorrectionForm
          path={`/uploads/${upload.id}`}
          title="Correct the whole upload"
          corrections={upload.corrections}
        />
      )}
    </>
  );
}
