"use client";

import { type ReactNode, useState } from "react";
import type { Roles } from "@/lib/results/roles";
import { guessedFields } from "@/lib/source/guesses";
import { FileHeading, FilePreview } from "../file-preview/file-preview";
import { GuessCard } from "../file-preview/guess-card";
import { Section } from "../ui/section";
import { saidOf, withRolesSaid } from "./answers";
import type { DraftFile } from "./draft";
import { DraftFields } from "./draft-fields";
import { DraftAnswers } from "./draft-questions";
import { NamingForm } from "./naming-form";
import { SketchChart } from "./sketch-chart";
import type { UploadState } from "./use-upload";

function FileCard({ item, upload }: { item: DraftFile; upload: UploadState }): ReactNode {
  const { draft, preview, error, change, clear } = upload;
  const { key, file } = item;
  const [isOpen, setIsOpen] = useState(false);
  const result = preview?.results.get(key);
  const remove = (): void =>
    draft.items.length === 1 ? clear() : change(({ items }) => ({ items: items.filter((item) => item.key !== key) }));
  const isSidecar = result?.status === "readable" && result.formats.length === 0;
  const read = result?.preview?.mapping;
  const said = saidOf(draft, read?.shape);
  const guessed = guessedFields({ fields: result?.preview?.fields ?? [], questions: result?.questions ?? [] }).filter(
    ({ path }) => !Object.hasOwn(said, path),
  );
  const say = (roles: Roles): void => {
    if (preview && read) change((latest) => withRolesSaid(latest, preview, { read, roles, key }));
  };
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
      {preview && result?.mappable && (
        <>
          <button
            type="button"
            className="button justify-self-start"
            aria-expanded={isOpen}
            onClick={() => setIsOpen(!isOpen)}
          >
            Open in the mapping editor
          </button>
          {isOpen && <DraftFields item={item} upload={upload} preview={preview} />}
        </>
      )}
      {guessed.length > 0 && <GuessCard fields={guessed} onConfirm={say} />}
      {result?.preview && !isSidecar && (
        <FilePreview
          file={result}
          preview={result.preview}
          names={draft.options[key] ?? {}}
          said={said}
          brief={draft.items.length > 1 && !isOpen}
          onNames={(names) =>
            change(({ options }) => ({ options: { ...options, [key]: { ...options[key], ...names } } }))
          }
          onRoles={say}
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
      <DraftAnswers upload={upload} />
      <NamingForm upload={upload} folded={items.length === 1} />
    </>
  );
}
