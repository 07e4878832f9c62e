"use client";

import copy from "copy-to-clipboard";
import { type ReactNode, useId, useRef, useState } from "react";
import { useDebouncedCallback } from "use-debounce";

export function CopyField({
  label,
  note,
  value,
  rows = 1,
}: {
  label: string;
  note?: string;
  value: string;
  rows?: number;
}): ReactNode {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState("Copy");
  const resetSoon = useDebouncedCallback(() => setOutcome("Copy"), 2000);
  const onCopy = async (): Promise<void> => {
    const copied = await copy(value);
    if (!copied) field.current?.focus();
    setOutcome(copied ? "Copied" : "Press Ctrl+C");
    resetSoon();
  };
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-2 gap-y-1">
      <p className="col-span-full">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>{" "}
        <span className="text-[13px] text-muted">{note}</span>
      </p>
      <textarea
        id={id}
        ref={field}
        readOnly
        wrap="off"
        rows={rows}
        value={value}
        className="input resize-none overflow-hidden py-1.5 font-mono text-xs"
        onFocus={(event) => event.target.select()}
      />
      <button type="button" className="button min-w-20" aria-label={`Copy: ${label}`} onClick={onCopy}>
        <span aria-live="polite">{outcome}</span>
      </button>
    </div>
  );
}
