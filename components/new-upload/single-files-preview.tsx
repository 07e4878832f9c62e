"use client";

import type { ReactNode } from "react";
import { FileHeading, FilePreview } from "../file-preview/file-preview";
import { Section } from "../ui/section";
import type { DraftFile } from "./draft";
import { NamingForm } from "./naming-form";
import { SketchChart } from "./sketch-chart";
import type { UploadState } from "./use-upload";

function FileCard({ item: { key, file }, upload }: { item: DraftFile; upload: UploadState }): ReactNode {
  const { draft, preview, error, change, clear } = upload;
  const result = preview?.results.get(key);
  const remove = (): void =>
    draft.items.length === 1 ? clear() : change(({ items }) => ({ items: items.filter((item) => item.key !== key) }));
  const isSidecar = result?.status === "readable" && result.formats.length === 0;
  return (
    <section aria-label={file.name} className="panel grid grid-cols-1 gap-3 p-4">
      <FileHeading file={result ?? file}>
        <button type="button" className="button" aria-label={`Remove ${file.name}`} onClick={remove}>
          Remove
        </button>
      </FileHeading>
      {!result && !error && (
        <p role="status" className="text-muted">
          Reading…
        </p>
      )}
      {result?.status === "refused" && (
        <p role="alert" className="notice bad">
          {result.detail} It will not be stored.
        </p>
      )}
      {result?.status === "duplicate" && (
        <p className="notice">
          {result.upload ? (
            <>
              These bytes are{" "}
              <a className="link" href={`/uploads/${result.upload}`}>
                already stored
              </a>
              , so nothing changes. {result.detail}
            </>
          ) : (
            "This is a copy of another file here, so it is left out."
          )}
        </p>
      )}
      {isSidecar && <p className="text-muted">It holds no result, and describes the other files.</p>}
      {result?.preview && !isSidecar && (
        <FilePreview
          file={result}
          preview={result.preview}
          options={draft.options[key] ?? {}}
          brief={draft.items.length > 1}
          onChange={(more) =>
            change(({ options }) => ({ options: { ...options, [key]: { ...options[key], ...more } } }))
          }
        />
      )}
    </section>
  );
}

/** A few files that came without a folder, each in full. */
export function SingleFilesPreview({ upload }: { upload: UploadState }): ReactNode {
  const [{ items }, sketch] = [upload.draft, upload.preview?.sketch];
  return (
    <>
      {sketch && (
        <Section title="What was understood">
          <SketchChart {...sketch} />
        </Section>
      )}
      {items.map((item) => (
        <FileCard key={item.key} item={item} upload={upload} />
      ))}
      <NamingForm upload={upload} folded={items.length === 1} />
    </>
  );
}
