import { keepPreviousData, type UseMutationResult, useQuery } from "@tanstack/react-query";
import { useCallback, useState } from "react";
import type { FileOptions, FileResult, Sketch, UploadResult } from "@/lib/api/uploads";
import { type ApiError, api, useWrite } from "../shell/api";
import { useSettled } from "../ui/use-settled";

export interface Item {
  key: number;
  file: File;
  options: FileOptions;
}

interface Previews {
  results: Map<number, FileResult | undefined>;
  sketch?: Sketch;
}

export interface UploadDraft extends Previews {
  items: Item[];
  /** The preview is behind the latest change. */
  reading: boolean;
  error: Error | null;
  readable: Item[];
  add(files: File[]): void;
  remove(key: number): void;
  /** With no key, changes every file. */
  change(options: FileOptions, key?: number): void;
  save: UseMutationResult<UploadResult, Error, void>;
}

let nextKey = 0;

function send(items: Item[], query: string, signal?: AbortSignal): Promise<UploadResult> {
  const body = new FormData();
  body.set("options", JSON.stringify(items.map(({ options }) => options)));
  for (const { file } of items) body.append("file", file);
  return api(`/uploads${query}`, { method: "POST", body, signal });
}

async function preview(items: Item[], signal: AbortSignal): Promise<Previews> {
  const { files, sketch } = await send(items, "?dry_run=true", signal).catch((error: ApiError) => {
    // With every file refused the answer is an error, yet each still has its own reason.
    if (error.problem?.files) return error.problem as Partial<UploadResult>;
    throw error;
  });
  return { results: new Map(items.map(({ key }, index) => [key, files?.[index]])), sketch };
}

function pageAfter({ id, measurements }: UploadResult): string {
  return measurements === 0 ? `/uploads/${id}` : `/?highlight=${id}`;
}

/** The files on the upload page, with a preview that follows every change. */
export function useUpload(): UploadDraft {
  const [items, setItems] = useState<Item[]>([]);
  const settled = useSettled(items, 250);
  const { data, error, isFetching } = useQuery({
    queryKey: ["preview", settled.map(({ key, options }) => [key, options])],
    queryFn: ({ signal }) => preview(settled, signal),
    enabled: settled.length > 0,
    placeholderData: keepPreviousData,
  });
  const results = data?.results ?? new Map();
  const readable = items.filter(({ key }) => results.get(key)?.status === "readable");
  return {
    items,
    results,
    sketch: data?.sketch,
    reading: isFetching || settled !== items,
    error,
    readable,
    add: useCallback(
      (files) => setItems((earlier) => [...earlier, ...files.map((file) => ({ key: nextKey++, file, options: {} }))]),
      [],
    ),
    remove: (key) => setItems(items.filter((item) => item.key !== key)),
    change: (options, key) =>
      setItems(
        items.map((item) =>
          key === undefined || item.key === key ? { ...item, options: { ...item.options, ...options } } : item,
        ),
      ),
    save: useWrite(() => send(readable, ""), pageAfter),
  };
}
