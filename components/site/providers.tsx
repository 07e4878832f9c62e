"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import type { Writer } from "@/lib/access/writer";
import { PageTooltip } from "../ui/page-tooltip";

const WriterContext = createContext<Writer | null>(null);

export function useWriter(): Writer | null {
  return use(WriterContext);
}

// The server is often on a LAN with no way out, where a browser calls itself offline.
const defaultOptions = {
  queries: { staleTime: 30_000, retry: false, refetchOnWindowFocus: false, networkMode: "always" },
  mutations: { networkMode: "always" },
} as const;

export function Providers({ writer, children }: { writer: Writer | null; children: ReactNode }): ReactNode {
  const [client] = useState(() => new QueryClient({ defaultOptions }));
  // Browser tests wait for this before they click.
  useEffect(() => document.documentElement.setAttribute("data-ready", "true"), []);
  return (
    <QueryClientProvider client={client}>
      <NuqsAdapter>
        <WriterContext value={writer}>{children}</WriterContext>
      </NuqsAdapter>
      <PageTooltip />
    </QueryClientProvider>
  );
}
