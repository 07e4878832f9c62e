"use client";

import { type ReactNode, useState } from "react";

/** Renders nothing until it is first shown, and then only hides, so that what was typed in it stays. */
export function LazyPanel({ shown, children }: { shown: boolean; children: ReactNode }): ReactNode {
  const [wasShown, setWasShown] = useState(shown);
  if (shown && !wasShown) setWasShown(true);
  return wasShown && <div hidden={!shown}>{children}</div>;
}
