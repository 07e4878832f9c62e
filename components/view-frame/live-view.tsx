"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useQueryStates } from "nuqs";
import { type ComponentType, type ReactNode, useEffect, useMemo, useState } from "react";
import { apiPath, type ViewAddress } from "@/lib/views/routes";
import { request } from "../site/api";
import { ErrorNote } from "../ui/error-note";
import { type View, ViewContext } from "./view-context";
import { readViewParams, VIEW_PARAMS, type ViewParams, withViewParams } from "./view-params";

interface LiveViewProps<Data> extends ViewAddress {
  /** The query that the server rendered, and its data. */
  search: string;
  json: string;
  content: ComponentType<{ data: Data }>;
}

/** Keeps a view's data in step with its URL. */
export function LiveView<Data>({ view, id, search: rendered, json, content: Content }: LiveViewProps<Data>): ReactNode {
  const search = useSearchParams();
  const [params, setParams] = useQueryStates(VIEW_PARAMS, { history: "push" });
  const dataUrl = (of: ViewParams): string => withViewParams(apiPath(view, id), { ...of, pick: null, facets: true });

  const [initial] = useState(() => ({
    url: dataUrl(readViewParams(new URLSearchParams(rendered))),
    data: JSON.parse(json) as Data,
  }));
  const [shown, setShown] = useState(initial.data);
  const url = dataUrl(readViewParams(search));
  const { data, error } = useQuery({
    queryKey: [url],
    queryFn: async ({ signal }): Promise<Data> => (await request(url, { signal })).json(),
    initialData: url === initial.url ? initial.data : undefined,
  });
  if (data !== undefined && data !== shown) setShown(data);
  // Charts are not drawn again at every key that is typed.
  const content = useMemo(() => <Content data={shown} />, [Content, shown]);

  useEffect(() => {
    // Next ignores Back to an entry that a plain `#` link made, until that entry has been through its `replaceState`.
    const tellRouter = (): void => history.replaceState(null, "", location.href);
    addEventListener("hashchange", tellRouter);
    return () => removeEventListener("hashchange", tellRouter);
  }, []);

  const loading = data === undefined || url !== dataUrl(params);
  const change: View["change"] = (changes, options) => setParams({ offset: null, ...changes }, options);
  return (
    <ViewContext value={{ view, id, search, params, snapshot: null, embedded: false, loading, change }}>
      <ErrorNote error={error && new Error(`${error.message} The figures below are from before your last change.`)} />
      <div className="flex flex-col gap-4" aria-busy={loading && !error}>
        {content}
      </div>
    </ViewContext>
  );
}
