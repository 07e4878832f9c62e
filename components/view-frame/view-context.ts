import { createContext, use } from "react";
import type { ParamChanges, ViewAddress } from "@/lib/views/routes";

export interface ViewState extends ViewAddress {
  params: URLSearchParams;
  /** Set where the view is a snapshot, which has no controls. */
  snapshot: string | null;
  embedded: boolean;
  /** The data shown is still that of the URL before. */
  loading: boolean;
  /** Changes the URL. Unless the changes say otherwise, that leads back to the first page of rows. */
  change(changes: ParamChanges, how?: "push" | "replace"): void;
}

export const ViewContext = createContext<ViewState | null>(null);

export function useView(): ViewState {
  const state = use(ViewContext);
  if (!state) throw new Error("This component belongs inside a view.");
  return state;
}
