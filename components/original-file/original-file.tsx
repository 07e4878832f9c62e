"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Excerpt } from "@/lib/api/uploads";
import { api } from "../site/api";
import { ErrorNote } from "../ui/error-note";
import { Scroller } from "../ui/table";

function reveal(mark: HTMLElement | null): void {
  mark?.scrollIntoView({ block: "center", inline: "center" });
}

function Lines({ first_line, lines, highlight }: Excerpt): ReactNode {
  return lines.map((text, index) => {
    const number = first_line + index;
    const span = highlight?.line === number ? highlight : null;
    return (
      <span key={number} className={span ? "block bg-accent-wash pl-16" : "block pl-16"}>
        <span className="-ml-16 inline-block w-16 select-none pr-4 text-right text-muted">{number}</span>
        {span ? (
          <>
            {text.slice(0, span.from)}
            <mark ref={reveal} className="rounded-sm">
              {text.slice(span.from, span.to)}
            </mark>
            {text.slice(span.to)}
          </>
        ) : (
          text
        )}
      </span>
    );
  });
}

interface OriginalProps {
  id: string;
  at: string;
  /** Absent where no such file is stored. */
  file?: { name: string; upload: string };
}

export function OriginalFile({ id, at, file }: OriginalProps): ReactNode {
  const path = `/files/${encodeURIComponent(id)}`;
  const { data, error } = useQuery({
    queryKey: [path, at],
    queryFn: () => api<Excerpt>(`${path}/excerpt?${new URLSearchParams({ at })}`),
  });
  return (
    <>
      <div className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <h1>{[file?.name ?? "Original file", data?.member].filter(Boolean).join(" › ")}</h1>
          <p className="wrap-anywhere mt-0.5 text-muted">
            {at && (
              <>
                At <code>{at}</code>
                {data && !data.highlight && ", which could not be found"}.{" "}
              </>
            )}
            {data?.truncated && "This is an excerpt. "}Only its uploader and admins can see this original.{" "}
            {file && (
              <a className="link" href={`/uploads/${file.upload}`}>
                Its upload
              </a>
            )}
          </p>
        </div>
        {data && (
          <a className="button" href={`/api/v1${path}/original`}>
            Download
          </a>
        )}
      </div>
      <ErrorNote error={error} />
      {data ? (
        <Scroller label="The file's text">
          <pre className="wrap-anywhere whitespace-pre-wrap py-3 pr-4">
            <Lines {...data} />
          </pre>
        </Scroller>
      ) : (
        !error && (
          <p role="status" className="text-muted">
            Opening…
          </p>
        )
      )}
    </>
  );
}
