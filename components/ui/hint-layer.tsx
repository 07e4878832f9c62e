"use client";

import { type ReactNode, useEffect, useRef } from "react";

const GAP = 8;

function show(tip: HTMLElement, anchor: HTMLElement): void {
  tip.textContent = anchor.dataset.hint ?? "";
  tip.hidden = false;
  anchor.setAttribute("aria-describedby", tip.id);
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + GAP + tip.offsetHeight < innerHeight;
  tip.style.left = `${Math.max(GAP, Math.min(left, document.documentElement.clientWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? bottom + GAP : top - GAP - tip.offsetHeight)}px`;
}

/** One tooltip for every `data-hint` on the page, on hover, focus or tap. Rows then need no state of their own. */
export function HintLayer(): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let current: HTMLElement | null = null;
    const follow = (event: Event): void => {
      const tip = ref.current;
      if (!tip || event.target === tip || (event instanceof KeyboardEvent && event.key !== "Escape")) return;
      current?.removeAttribute("aria-describedby");
      current =
        event.type !== "keydown" && event.target instanceof Element ? event.target.closest("[data-hint]") : null;
      if (current) show(tip, current);
      else tip.hidden = true;
    };
    const listening = new AbortController();
    for (const type of ["pointerover", "focusin", "click", "keydown"])
      document.addEventListener(type, follow, { signal: listening.signal });
    document.documentElement.dataset.ready = "true";
    return () => listening.abort();
  }, []);
  return (
    <div
      ref={ref}
      id="hint"
      role="tooltip"
      hidden
      className="floating pointer-events-none absolute z-40 w-max max-w-[min(24rem,calc(100vw-1rem))] whitespace-pre-line px-3 py-2 text-[13px]"
    />
  );
}
