import type { ReactNode } from "react";
import { withParams } from "@/lib/views/routes";

interface PagerProps {
  path: string;
  params: URLSearchParams;
  page: { total: number; offset: number; limit: number };
}

/** For a list that has the latest first. */
export function Pager({ path, params, page: { total, offset, limit } }: PagerProps): ReactNode {
  const pageAt = (start: number): string => withParams(path, params, { offset: String(start) });
  return (
    <div className="flex justify-end gap-2">
      {offset > 0 && (
        <a className="button" href={pageAt(Math.max(0, offset - limit))}>
          Later
        </a>
      )}
      {offset + limit < total && (
        <a className="button" href={pageAt(offset + limit)}>
          Earlier
        </a>
      )}
    </div>
  );
}
