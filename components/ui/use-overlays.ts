import { type UseQueryResult, useQuery } from "@tanstack/react-query";

/**
 * Radix would take the leaderboard's first load past 200 kB, so it is fetched when it is first wanted.
 * React's `lazy` would take the page down at a hover if the server had gone meanwhile.
 */
export function useOverlays(wanted: boolean): UseQueryResult<typeof import("./overlays")> {
  return useQuery({
    queryKey: ["overlays"],
    queryFn: () => import("./overlays"),
    enabled: wanted,
    staleTime: "static",
    structuralSharing: false,
  });
}
