"use client";

import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { type ChangeEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { ErrorNote } from "../ui/error-note";
import { withFormFields } from "../ui/form";
import { chosenFiles, droppedFiles, type PickedFile, singleFiles } from "./picked-files";

function pasted(text: string): PickedFile[] {
  return singleFiles([new File([text], "pasted.txt")]);
}

interface DropZoneProps {
  /** What has been picked so far. With it, the zone is one line. */
  summary?: ReactNode;
  onFiles(files: PickedFile[]): void;
  onClear(): void;
}

/** Takes files dropped anywhere on the page, chosen in a dialog, or pasted as text. */
export function DropZone({ summary, onFiles, onClear }: DropZoneProps): ReactNode {
  const [over, setOver] = useState(false);
  const [pasting, setPasting] = useState(false);
  const [fileInput, folderInput] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const {
    mutate: pick,
    error,
    isPending,
  } = useMutation({
    mutationFn: async (listing: PickedFile[] | Promise<PickedFile[]>) => {
      const files = await listing;
      if (files.length === 0) throw new Error("There is no file in that, other than hidden ones. Pick another folder.");
      onFiles(files);
    },
  });

  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void =>
      addEventListener(type, listener, { signal: listening.signal });
    on("dragover", (event) => {
      event.preventDefault();
      setOver(true);
    });
    on("dragleave", () => setOver(false));
    on("drop", (event) => {
      event.preventDefault();
      setOver(false);
      // Its entries can be asked for only while the event lasts.
      if (event.dataTransfer?.types.includes("Files")) pick(droppedFiles(event.dataTransfer));
    });
    on("paste", ({ target, clipboardData }) => {
      if (!clipboardData || (target instanceof Element && target.closest("input, textarea"))) return;
      const text = clipboardData.getData("text/plain");
      if (text || clipboardData.files.length > 0) pick(text ? pasted(text) : singleFiles(clipboardData.files));
    });
    return () => listening.abort();
  }, [pick]);

  const chosen = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    pick(chosenFiles(target.files ?? []));
    target.value = "";
  };
  return (
    <div
      className={clsx(
        "gap-3 rounded-lg border border-dashed px-4",
        summary ? "flex flex-wrap items-center justify-between py-3" : "grid justify-items-center py-14 text-center",
        over ? "border-accent bg-accent-wash" : "border-edge bg-panel",
      )}
    >
      {summary ?? (
        <p className="font-medium text-base">
          Drop a results folder here, or single files
          <span className="sub mt-1 text-[13px]">
            JSON, CSV, Markdown, logs, xlsx, Parquet, zip. You see what was understood before anything is stored.
          </span>
        </p>
      )}
      <div className="flex flex-wrap gap-2 max-sm:text-[13px]">
        <button
          type="button"
          className={summary ? "button" : "button primary"}
          onClick={() => fileInput.current?.click()}
        >
          {summary ? "Add files" : "Choose files"}
        </button>
        <button type="button" className="button" onClick={() => folderInput.current?.click()}>
          Choose a folder
        </button>
        <button type="button" className="button" aria-expanded={pasting} onClick={() => setPasting(!pasting)}>
          Paste text
        </button>
        {summary && (
          <button type="button" className="button" onClick={onClear}>
            Start again
          </button>
        )}
      </div>
      {isPending && (
        <p role="status" className="w-full text-muted">
          Listing the files…
        </p>
      )}
      <ErrorNote error={error} />
      <input ref={fileInput} type="file" multiple hidden aria-label="Result files" onChange={chosen} />
      <input
        ref={folderInput}
        type="file"
        hidden
        aria-label="A folder of results"
        onChange={chosen}
        {...{ webkitdirectory: "" }}
      />
      {pasting && (
        <form
          className="grid w-full max-w-3xl gap-2"
          onSubmit={withFormFields(({ text = "" }) => {
            pick(pasted(text));
            setPasting(false);
          })}
        >
          <textarea
            name="text"
            aria-label="Text to read"
            required
            rows={8}
            wrap="off"
            className="input font-mono text-xs"
            placeholder="What your benchmark printed"
          />
          <button type="submit" className="button justify-self-center">
            Read this text
          </button>
        </form>
      )}
    </div>
  );
}
