import type { ReactNode } from "react";
import type { UploadDetail, Uploads } from "@/lib/api/uploads";
import { headOf } from "@/lib/source/overview";
import { formatCount, plural } from "@/lib/text/format";
import { joinLabel } from "@/lib/text/labels";
import { unique } from "@/lib/util/collections";
import { UploadStatus, uploadedAt } from "../stored-upload/upload-status";
import { Empty } from "../ui/empty";
import { Pager } from "../ui/pager";
import { Table } from "../ui/table";

export function UploadList({ data: { rows, ...page }, params }: { data: Uploads; params: URLSearchParams }): ReactNode {
  const sum = (upload: UploadDetail, key: "runs" | "measurements"): string =>
    formatCount(upload.files.reduce((count, file) => count + file[key], 0));
  return (
    <>
      <div>
        <h1>Uploads</h1>
        <p className="mt-0.5 text-muted">
          {plural(page.total, "upload")}, the latest first. Open one to answer its questions, correct it or withdraw it.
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
      <Pager path="/uploads" params={params} page={page} />
    </>
  );
}
