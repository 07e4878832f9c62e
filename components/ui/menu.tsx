"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";

/** A button that opens a panel under it. On a narrow screen the panel spans the nearest positioned ancestor. */
export function Menu({
  label,
  active,
  children,
}: {
  label: string;
  active?: boolean;
  children: () => ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const [leftwards, setLeftwards] = useState(false);
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!open) return;
    const dismiss = (event: Event): void => {
      const escaped = event instanceof KeyboardEvent && event.key === "Escape";
      if (escaped) ref.current?.querySelector("button")?.focus();
      if (escaped || !ref.current?.contains(event.target as Node)) setOpen(false);
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin", "keydown"])
      document.addEventListener(type, dismiss, { signal: listening.signal });
    return () => listening.abort();
  }, [open]);
  return (
    <div ref={ref} className="max-w-full lg:relative">
      <button
        type="button"
        className={`button max-w-full font-normal max-sm:text-[13px]${active ? " active" : ""}`}
        aria-expanded={open}
        onClick={({ currentTarget }) => {
          setLeftwards(currentTarget.getBoundingClientRect().left > innerWidth / 2);
          setOpen(!open);
        }}
      >
        <span className="max-w-64 truncate">{label}</span>
        <svg viewBox="0 0 10 6" width="9" height="6" className="max-sm:hidden" aria-hidden="true">
          <path d="M1 1l4 4 4-4" fill="none" stroke="currentColor" strokeWidth="1.5" />
        </svg>
      </button>
      {open && (
        <div
          className={`floating absolute z-30 mt-1 w-full p-1.5 lg:w-max lg:min-w-56 lg:max-w-[min(34rem,40vw)] ${leftwards ? "right-0" : "left-0"}`}
        >
          {children()}
        </div>
      )}
    </div>
  );
}
