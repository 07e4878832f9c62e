"use client";

import { type ChangeEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { submitted } from "../ui/form";

function isHidden(path: string): boolean {
  return /(^|\/)\./.test(path);
}

function pastedFile(text: string): File {
  return new File([text], "pasted.txt");
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (isHidden(entry.name)) return [];
  if (entry.isFile)
    return [await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder's entries come in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

async function dropped({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory) ? (await Promise.all(entries.map(filesIn))).flat() : [...files];
}

/** Takes files dropped anywhere on the page, chosen in a dialog, or pasted as text. */
export function DropZone({ compact, onFiles }: { compact: boolean; onFiles(files: File[]): void }): ReactNode {
  const [over, setOver] = useState(false);
  const [pasting, setPasting] = useState(false);
  const [fileInput, folderInput] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];

  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void =>
      addEventListener(type, listener, { signal: listening.signal });
    on("dragover", (event) => {
      event.preventDefault();
      setOver(true);
    });
    on("dragleave", () => setOver(false));
    on("drop", async (event) => {
      event.preventDefault();
      setOver(false);
      if (event.dataTransfer) onFiles(await dropped(event.dataTransfer));
    });
    on("paste", ({ target, clipboardData }) => {
      if (!clipboardData || (target instanceof Element && target.closest("input, textarea"))) return;
      const text = clipboardData.getData("text/plain");
      onFiles(text ? [pastedFile(text)] : [...clipboardData.files]);
    });
    return () => listening.abort();
  }, [onFiles]);

  const chosen = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    onFiles([...(target.files ?? [])].filter(({ webkitRelativePath }) => !isHidden(webkitRelativePath)));
    target.value = "";
  };
  return (
    <div
      className={`grid justify-items-center gap-3 rounded-lg border border-dashed px-4 text-center ${compact ? "py-4" : "py-14"} ${over ? "border-accent bg-accent-wash" : "border-edge bg-panel"}`}
    >
      {!compact && (
        <p className="font-medium text-base">
          Drop files or a folder here
          <span className="sub mt-1 text-[13px]">
            JSON, CSV, Markdown, logs, xlsx, Parquet, zip. You see what was understood before anything is stored.
          </span>
        </p>
      )}
      <div className="flex flex-wrap justify-center gap-2">
        <button
          type="button"
          className={compact ? "button" : "button primary"}
          onClick={() => fileInput.current?.click()}
        >
          {compact ? "Add files" : "Choose files"}
        </button>
        <button type="button" className="button" onClick={() => folderInput.current?.click()}>
          Choose a folder
        </button>
        <button type="button" className="button" aria-expanded={pasting} onClick={() => setPasting(!pasting)}>
          Paste text
        </button>
      </div>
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
          onSubmit={submitted(({ text = "" }) => {
            onFiles([pastedFile(text)]);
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
