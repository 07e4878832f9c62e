"use client";

import { type ReactNode, useEffect, useState } from "react";
import { useOverlays } from "./use-overlays";

/**
 * Shows the `data-hint` of whatever is hovered, focused or tapped. The page has one Radix root for all of them: a root
 * for each slows the server's render of a table, and Radix's own trigger ignores a tap.
 */
export function PageTooltip(): ReactNode {
  const [trigger, setTrigger] = useState<Element | null>(null);
  useEffect(() => {
    const follow = ({ target }: Event): void =>
      setTrigger(target instanceof Element ? target.closest("[data-hint]") : null);
    const listening = new AbortController();
    for (const type of ["pointerover", "focusin", "click"])
      document.addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  const Overlay = useOverlays(trigger !== null).data?.TooltipOverlay;
  if (!Overlay || !trigger) return null;
  return (
    <Overlay trigger={trigger} open onOpenChange={() => setTrigger(null)}>
      {trigger.getAttribute("data-hint")}
    </Overlay>
  );
}
