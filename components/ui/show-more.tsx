"use client";

import { type ReactNode, useState } from "react";
import { formatCount } from "@/lib/text/format";

const STEP = 100;

/** The first items of a long list, and a button that shows more. One item more is shown rather than offered. */
export function useShowMore<Item>(items: Item[], first: number, what: string): [shown: Item[], more: ReactNode] {
  const [limit, setLimit] = useState(first);
  const rest = items.length - limit;
  if (rest <= 1) return [items, null];
  const label = rest > STEP ? `Show ${STEP} of ${formatCount(rest)} more ${what}` : `Show ${rest} more ${what}`;
  return [
    items.slice(0, limit),
    <button key="more" type="button" className="link w-fit py-1 text-left" onClick={() => setLimit(limit + STEP)}>
      {label}
    </button>,
  ];
}
