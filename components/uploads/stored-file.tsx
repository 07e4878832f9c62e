"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { FileChange, FileDetail, FileOptions, FileSummary } from "@/lib/api/uploads";
import { api, useWrite } from "../shell/api";
import { ErrorNote } from "../ui/error-note";
import { Disclosure } from "../ui/section";
import { useSettled } from "../ui/use-settled";
import { Warnings } from "../ui/warnings";
import { FileHeading, FilePreview } from "../upload/file-preview";
import { CorrectionForm } from "./correction-form";

function changeOf({ mapping, ...hints }: FileOptions): FileChange {
  return { mapping, hints };
}

function FileEditor({ id }: { id: string }): ReactNode {
  const [options, setOptions] = useState<FileOptions>({});
  const settled = useSettled(options, 300);
  const path = `/files/${id}`;
  const { data, error } = useQuery({
    queryKey: [path, settled],
    queryFn: ({ signal }) =>
      api<FileDetail>(path, { method: "PATCH", body: { ...changeOf(settled), dry_run: true }, signal }),
    placeholderData: keepPreviousData,
  });
  const save = useWrite(() => api(path, { method: "PATCH", body: changeOf(options) }));
  return (
    <>
      {data ? (
        <FilePreview
          file={data}
          preview={data.preview}
          options={{ ...data.hints, ...options }}
          onChange={(change) => setOptions({ ...options, ...change })}
        />
      ) : (
        !error && (
          <p role="status" className="text-muted">
            Reading…
          </p>
        )
      )}
      <ErrorNote error={error ?? save.error} />
      {Object.keys(options).length > 0 && (
        <p className="flex flex-wrap items-center gap-3">
          <button type="button" className="button primary" disabled={save.isPending} onClick={() => save.mutate()}>
            Save and read again
          </button>
          <button type="button" className="link" onClick={() => setOptions({})}>
            Discard the changes
          </button>
          {options.mapping && <span className="text-muted">Your other files of this shape are read again too.</span>}
        </p>
      )}
      {data && (
        <Disclosure title="Correct only this file">
          <CorrectionForm path={path} title="Correct this file" corrections={data.corrections} />
        </Disclosure>
      )}
    </>
  );
}

export function StoredFile({
  file,
  editable,
  startsOpen,
}: {
  file: FileSummary;
  editable: boolean;
  startsOpen: boolean;
}): ReactNode {
  const [open, setOpen] = useState(editable && startsOpen);
  return (
    <section aria-label={file.name} className="panel grid grid-cols-1 gap-3 p-4">
      <FileHeading file={file}>
        {editable && (
          <>
            <a className="button" href={`/files/${file.id}`}>
              View the original
            </a>
            <a className="button" href={`/api/v1/files/${file.id}/original`}>
              Download
            </a>
            <button type="button" className="button" aria-expanded={open} onClick={() => setOpen(!open)}>
              {file.questions.length > 0 ? "Answer" : "How it is read"}
            </button>
          </>
        )}
      </FileHeading>
      {open ? (
        <FileEditor id={file.id} />
      ) : (
        <>
          {file.questions.length > 0 && (
            <ul aria-label="Open questions" className="notice grid gap-1">
              {file.questions.map(({ message }) => (
                <li key={message}>{message}</li>
              ))}
            </ul>
          )}
          <Warnings warnings={file.warnings} />
        </>
      )}
    </section>
  );
}
