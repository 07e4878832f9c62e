"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useState } from "react";
import type { Writer } from "@/lib/access/writer";
import { HintLayer } from "../ui/hint-layer";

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
  return (
    <QueryClientProvider client={client}>
      <WriterContext value={writer}>{children}</WriterContext>
      <HintLayer />
    </QueryClientProvider>
  );
}
