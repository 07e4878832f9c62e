"use client";

import { type ReactNode, useEffect } from "react";

/** No other page may be framed, so an embed's links have to leave the frame. */
export function OpenLinksInNewTab(): ReactNode {
  useEffect(() => {
    const base = Object.assign(document.createElement("base"), { target: "_blank" });
    document.head.append(base);
    return () => base.remove();
  }, []);
  return null;
}
