"use client";

import { type ReactNode, useState } from "react";
import { ErrorNote } from "./error-note";
import { useOverlays } from "./use-overlays";

const NOT_LOADED = new Error("This could not be opened. Check that the server is running, and reload the page.");

interface OverlayButtonProps {
  label: ReactNode;
  className: string;
  /** The overlay's name. */
  title: string;
  /** It opens a dialog over the page, rather than a popover under itself. */
  modal?: boolean;
  children: ReactNode;
}

export function OverlayButton({ label, className, title, modal, children }: OverlayButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  // Set as soon as the button is hovered or focused, so that Radix is there by the click.
  const [trigger, setTrigger] = useState<Element | null>(null);
  const { data: overlays, error } = useOverlays(trigger !== null);
  const Overlay = modal ? overlays?.DialogOverlay : overlays?.PopoverOverlay;
  return (
    <>
      <button
        type="button"
        className={className}
        aria-haspopup="dialog"
        aria-expanded={open}
        onPointerEnter={({ currentTarget }) => setTrigger(currentTarget)}
        onFocus={({ currentTarget }) => setTrigger(currentTarget)}
        onClick={({ currentTarget }) => {
          setTrigger(currentTarget);
          setOpen(!open);
        }}
      >
        {label}
      </button>
      {Overlay && trigger && (
        <Overlay trigger={trigger} title={title} open={open} onOpenChange={setOpen}>
          {children}
        </Overlay>
      )}
      {open && error && <ErrorNote error={NOT_LOADED} />}
    </>
  );
}
