import type { ReactNode } from "react";
import type { UploadDetail } from "@/lib/api/uploads";
import { plural } from "@/lib/format";

export function uploadTitle({ files }: UploadDetail): string {
  return `${files[0]?.name}${files.length > 1 ? ` and ${plural(files.length - 1, "more file")}` : ""}`;
}

export function uploadedAt({ created_at }: UploadDetail): string {
  return `${created_at.slice(0, 10)} ${created_at.slice(11, 16)} UTC`;
}

export function UploadStatus({ upload: { status, example, files } }: { upload: UploadDetail }): ReactNode {
  const [questions, warnings] = [
    files.flatMap((file) => file.questions).length,
    files.flatMap((file) => file.warnings).length,
  ];
  return (
    <span className="inline-flex flex-wrap gap-1">
      <span className={status === "withdrawn" ? "tag bad" : "tag"}>{status}</span>
      {example && <span className="tag">example</span>}
      {questions > 0 && <span className="tag new">{plural(questions, "open question")}</span>}
      {warnings > 0 && <span className="tag warn">{plural(warnings, "warning")}</span>}
    </span>
  );
}
