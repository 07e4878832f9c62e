import type { ReactNode } from "react";
import type { UploadDetail, Uploads } from "@/lib/api/uploads";
import { headOf } from "@/lib/source/overview";
import { formatCount, plural } from "@/lib/text/format";
import { joinLabel } from "@/lib/text/labels";
import { unique } from "@/lib/util/collections";
import { withParams } from "@/lib/views/routes";
import { UploadStatus, uploadedAt } from "../stored-upload/upload-status";
import { Empty } from "../ui/empty";
import { Table } from "../ui/table";

export function UploadList({
  data: { rows, total, offset, limit },
  params,
}: {
  data: Uploads;
  params: URLSearchParams;
}): ReactNode {
  const pageAt = (start: number): string => withParams("/uploads", params, { offset: String(start) });
  const sum = (upload: UploadDetail, key: "runs" | "measurements"): string =>
    formatCount(upload.files.reduce((count, file) => count + file[key], 0));
  return (
    <>
      <div>
        <h1>Uploads</h1>
        <p className="mt-0.5 text-muted">
          {plural(total, "upload")}, the latest first. Open one to answer its questions, correct it or withdraw it.
        </p>
      </div>
      {rows.length === 0 ? (
        <Empty title="Nothing has come in yet.">
          <a className="link" href="/upload">
            Upload
          </a>{" "}
          a result file from any benchmark tool or script.
        </Empty>
      ) : (
        <Table
          label="Uploads"
          rows={rows}
          columns={[
            {
              key: "Files",
              className: "min-w-44",
              cell: (upload) => (
                <>
                  <a className="name link" href={`/uploads/${upload.id}`}>
                    {headOf(upload).title}
                  </a>
                  <span className="sub">
                    {joinLabel(
                      upload.folder && plural(upload.files.length, "file"),
                      unique(upload.files.flatMap(({ formats }) => formats)).join(", "),
                    )}
                  </span>
                </>
              ),
            },
            { key: "Status", className: "min-w-32", cell: (upload) => <UploadStatus upload={headOf(upload)} /> },
            { key: "Runs", numeric: true, cell: (upload) => sum(upload, "runs") },
            { key: "Measurements", numeric: true, cell: (upload) => sum(upload, "measurements") },
            {
              key: "Uploaded",
              numeric: true,
              cell: (upload) => (
                <>
                  {uploadedAt(upload)}
                  <span className="sub">by {upload.uploader}</span>
                </>
              ),
            },
          ]}
        />
      )}
      <div className="flex justify-end gap-2">
        {offset > 0 && (
          <a className="button" href={pageAt(Math.max(0, offset - limit))}>
            Later
          </a>
        )}
        {offset + limit < total && (
          <a className="button" href={pageAt(offset + limit)}>
            Earlier
          </a>
        )}
      </div>
    </>
  );
}
