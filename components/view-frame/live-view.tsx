"use client";

import { useQuery } from "@tanstack/react-query";
import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { apiPath, type ViewAddress, withParams } from "@/lib/views/routes";
import { request } from "../site/api";
import { ErrorNote } from "../ui/error-note";
import { ViewContext, type ViewState } from "./view-context";

interface LiveViewProps<Data> extends ViewAddress {
  /** The query that the server rendered, and its data. */
  search: string;
  json: string;
  content: ComponentType<{ data: Data }>;
}

function dataUrl({ view, id }: ViewAddress, search: string): string {
  const params = new URLSearchParams(search);
  params.sort();
  return withParams(apiPath(view, id), params, { pick: null, facets: "true" });
}

/** Keeps a view's data in step with its URL, Back and Forward included. */
export function LiveView<Data>({ view, id, search: rendered, json, content: Content }: LiveViewProps<Data>): ReactNode {
  const [search, setSearch] = useState(rendered);
  const [initial] = useState((): Data => JSON.parse(json));
  const [shown, setShown] = useState(initial);
  const url = dataUrl({ view, id }, search);
  const { data, error } = useQuery({
    queryKey: [url],
    queryFn: async ({ signal }): Promise<Data> => (await request(url, { signal })).json(),
    initialData: url === dataUrl({ view, id }, rendered) ? initial : undefined,
  });
  if (data !== undefined && data !== shown) setShown(data);

  useEffect(() => {
    const follow = (): void => setSearch(location.search);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  const loading = data === undefined;
  const change: ViewState["change"] = (changes, how = "push") => {
    const next = withParams(
      location.pathname,
      new URLSearchParams(location.search),
      how === "push" ? { offset: null, ...changes } : changes,
    );
    history[how === "push" ? "pushState" : "replaceState"](null, "", next);
    setSearch(location.search);
  };
  return (
    <ViewContext
      value={{ view, id, params: new URLSearchParams(search), snapshot: null, embedded: false, loading, change }}
    >
      <ErrorNote error={error && new Error(`${error.message} The figures below are from before your last change.`)} />
      <div className="flex flex-col gap-4" aria-busy={loading && !error}>
        <Content data={shown} />
      </div>
    </ViewContext>
  );
}
