import { type ChangeEvent, useEffect, useRef, useState } from "react";
import type { ParamChanges } from "@/lib/views/routes";
import { useView } from "./view-context";

const PAUSE_MS = 300;

interface TypedInput {
  value: string;
  onChange(event: ChangeEvent<HTMLInputElement>): void;
}

/** An input whose text reaches the URL after a pause in typing, and that follows the URL otherwise. */
export function useTypedParam(stored: string, toParams: (text: string) => ParamChanges): TypedInput {
  const { change, params } = useView();
  // What was typed stays in the box for as long as the URL is the one that it was typed at, or led to.
  const [draft, setDraft] = useState<{ text: string; search: string | null } | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  return {
    value: draft && (draft.search === null || draft.search === params.toString()) ? draft.text : stored,
    onChange({ target: { value: text, validity } }) {
      setDraft({ text, search: null });
      clearTimeout(timer.current);
      if (!validity.valid) return;
      timer.current = setTimeout(() => {
        change(toParams(text));
        setDraft({ text, search: new URLSearchParams(location.search).toString() });
      }, PAUSE_MS);
    },
  };
}
