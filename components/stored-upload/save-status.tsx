"use client";

import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useCallback, useState, useTransition } from "react";

/** Makes a change, and gives the sentence that confirms it. */
type Write = () => Promise<string>;

const SaveContext = createContext<(write: Write) => Promise<void>>(() => Promise.resolve());

interface Note {
  kind: "saving" | "saved" | "failed";
  text: string;
}

/** Confirms each save and renews the page's data in place, so that open folders and other forms stay as they are. */
export function SaveStatus({ initial, children }: { initial?: string; children: ReactNode }): ReactNode {
  const [note, setNote] = useState<Note | null>(initial ? { kind: "saved", text: initial } : null);
  const [refreshing, startRefresh] = useTransition();
  const [router, queries] = [useRouter(), useQueryClient()];
  const save = useCallback(
    async (write: Write): Promise<void> => {
      setNote({ kind: "saving", text: "" });
      try {
        const text = await write();
        startRefresh(() => router.refresh());
        await queries.invalidateQueries();
        setNote({ kind: "saved", text });
      } catch (error) {
        setNote({ kind: "failed", text: `Not saved. ${(error as Error).message}` });
        throw error;
      }
    },
    [router, queries],
  );
  const busy = refreshing || note?.kind === "saving";
  return (
    <SaveContext value={save}>
      {children}
      <div role="status" aria-label="Saving" className="pointer-events-none sticky bottom-4 z-20 mx-auto max-w-3xl">
        {note && (
          <p className="floating wrap-anywhere pointer-events-auto flex items-center gap-3 py-2 pr-2 pl-4">
            <span className={busy ? "py-1.5 pr-2 text-muted" : note.kind === "failed" ? "text-bad" : "text-good"}>
              {busy ? "Saving…" : note.text}
            </span>
            {!busy && (
              <button type="button" className="button shrink-0" onClick={() => setNote(null)}>
                Close
              </button>
            )}
          </p>
        )}
      </div>
    </SaveContext>
  );
}

export function useSave<Input = void>(write: (input: Input) => Promise<string>): UseMutationResult<void, Error, Input> {
  const save = use(SaveContext);
  return useMutation({ mutationFn: (input) => save(() => write(input)) });
}
