"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useDebounce } from "use-debounce";
import type { FileChange, FileDetail, FileOptions } from "@/lib/api/uploads";
import { FileHeading, FilePreview } from "../file-preview/file-preview";
import { api } from "../site/api";
import { ErrorNote } from "../ui/error-note";
import { Disclosure } from "../ui/section";
import { CorrectionForm } from "./correction-form";
import { useSave } from "./save-status";

function changeOf({ mapping, ...hints }: FileOptions): FileChange {
  return { mapping, hints };
}

/** How one stored file is read, with the means to change that. */
export function FileEditor({ id }: { id: string }): ReactNode {
  const [options, setOptions] = useState<FileOptions>({});
  const [settled] = useDebounce(options, 300);
  const path = `/files/${id}`;
  const { data, error } = useQuery({
    queryKey: [path, settled],
    queryFn: ({ signal }) =>
      api<FileDetail>(path, { method: "PATCH", body: { ...changeOf(settled), dry_run: true }, signal }),
    placeholderData: keepPreviousData,
  });
  const save = useSave(async () => {
    await api(path, { method: "PATCH", body: changeOf(options) });
    return `Saved. ${data?.name} was read again.`;
  });
  return (
    <section aria-label={data?.name} className="panel grid grid-cols-1 gap-3 p-4">
      {data && (
        <FileHeading file={data}>
          <a className="button" href={`/api/v1${path}/original`}>
            Download
          </a>
        </FileHeading>
      )}
      {data && (
        <Disclosure title="Correct only this file">
          <CorrectionForm
            subject={data.name}
            corrections={data.corrections}
            send={(corrections) => api(path, { method: "PATCH", body: { corrections } })}
          />
        </Disclosure>
      )}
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
      <ErrorNote error={error} />
      {Object.keys(options).length > 0 && (
        <p className="floating sticky bottom-20 z-10 flex w-fit flex-wrap items-center gap-3 p-2 pr-4">
          <button
            type="button"
            className="button primary"
            disabled={save.isPending}
            onClick={() => save.mutate(undefined, { onSuccess: () => setOptions({}) })}
          >
            Save and read again
          </button>
          <button type="button" className="link" onClick={() => setOptions({})}>
            Discard the changes
          </button>
          {options.mapping && <span className="text-muted">Your other files of this shape are read again too.</span>}
        </p>
      )}
    </section>
  );
}
