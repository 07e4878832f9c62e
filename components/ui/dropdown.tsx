import clsx from "clsx";
import type { ReactNode } from "react";
import { OverlayButton } from "./overlay-button";

/** A popover rather than Radix's menu, since it holds a search box and checkboxes. */
export function Dropdown({
  label,
  active,
  children,
}: {
  label: string;
  active?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <OverlayButton
      title="Choices"
      className={clsx("button max-w-full font-normal max-sm:text-[13px]", { active })}
      label={
        <>
          <span className="max-w-64 truncate">{label}</span>
          <svg viewBox="0 0 10 6" width="9" height="6" className="max-sm:hidden" aria-hidden="true">
            <path d="M1 1l4 4 4-4" fill="none" stroke="currentColor" strokeWidth="1.5" />
          </svg>
        </>
      }
    >
      {children}
    </OverlayButton>
  );
}
