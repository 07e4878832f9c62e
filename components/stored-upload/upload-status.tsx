import type { ReactNode } from "react";
import type { UploadHead } from "@/lib/source/overview";
import { plural } from "@/lib/text/format";

export function uploadedAt({ created_at }: Pick<UploadHead, "created_at">): string {
  return `${created_at.slice(0, 10)} ${created_at.slice(11, 16)} UTC`;
}

export function UploadStatus({ upload }: { upload: UploadHead }): ReactNode {
  const { status, example, filesAsking, questions, guesses, warnings } = upload;
  // Files of one shape ask the same, so a sum would overstate what there is to do.
  const asked = filesAsking > 1 ? `questions in ${plural(filesAsking, "file")}` : plural(questions, "open question");
  return (
    <span className="inline-flex flex-wrap gap-1">
      <span className={status === "withdrawn" ? "tag bad" : "tag"}>{status}</span>
      {example && <span className="tag">example</span>}
      {questions > 0 && <span className="tag new">{asked}</span>}
      {guesses > 0 && <span className="tag warn">{plural(guesses, "guessed figure")}</span>}
      {warnings > 0 && <span className="tag warn">{plural(warnings, "warning")}</span>}
    </span>
  );
}
