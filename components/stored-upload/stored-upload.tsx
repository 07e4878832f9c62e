"use client";

import type { ReactNode } from "react";
import { mayChange } from "@/lib/access/permissions";
import type { UploadOverview } from "@/lib/source/overview";
import { PROJECT_FILE } from "@/lib/source/paths";
import { plural } from "@/lib/text/format";
import { useWriter } from "../site/providers";
import { StoredSource } from "./stored-source";
import { UploadActions } from "./upload-actions";
import { UploadStatus, uploadedAt } from "./upload-status";

export function StoredUpload({ upload, source }: UploadOverview): ReactNode {
  const writer = useWriter();
  const owns = (owner: string): boolean => writer !== null && mayChange(writer, owner);
  const isLive = upload.status === "live";
  return (
    <>
      <div>
        <h1>{upload.title}</h1>
        <p className="mt-0.5 text-muted">
          Uploaded {uploadedAt(upload)} by {upload.uploader} <UploadStatus upload={upload} />
        </p>
      </div>
      {!isLive && (
        <p className="notice warn">
          This upload is withdrawn. Its results are in no view, export or snapshot until it is restored.
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        {isLive && (
          <a className="button" href={`/?${upload.example ? "upload" : "highlight"}=${upload.id}`}>
            See it on the leaderboard
          </a>
        )}
        {source && owns(source.owner) && (
          <a
            className="button"
            href={`/api/v1/sources/${source.id}/project`}
            data-hint="Keep it at the folder's root. It holds your names, answers, corrections and removals."
          >
            Download {PROJECT_FILE}
          </a>
        )}
        {owns(upload.uploader) && <UploadActions upload={upload} />}
        {!writer && (
          <span className="text-muted">
            <a className="link" href={`/sign-in?next=/uploads/${upload.id}`}>
              Sign in
            </a>{" "}
            to answer questions or make corrections.
          </span>
        )}
      </div>
      {source && source.uploads > 1 && (
        <p className="notice">
          This is one of {source.uploads} uploads of the same source. Withdrawing or deleting it affects only the{" "}
          {plural(upload.files, "file")} that it brought. Below is the whole source as it is now.
        </p>
      )}
      {source && (
        <StoredSource
          source={source}
          editable={owns(source.owner)}
          empty={
            isLive
              ? "Nothing here is on a board. Answer any questions, or see below what became of each file."
              : "They come back when the upload is restored."
          }
        />
      )}
    </>
  );
}
