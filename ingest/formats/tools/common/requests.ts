import type { DraftPoint, DraftRun } from "@/ingest/draft";

/** The load that a client offered. Without a cap, any number of requests may have been in flight. */
export function offeredLoad(cap: number | null, rate: number | null): Omit<DraftPoint, "measurements"> {
  const concurrency = cap !== null && cap > 0 ? cap : null;
  return { concurrency, many_streams: concurrency === null, request_rate: rate !== null && rate > 0 ? rate : null };
}

/** A mean length as whole tokens. */
export function wholeTokens(mean: number | null): number | null {
  return mean === null ? null : Math.round(mean);
}

export function tokensPerRequest(total: number | null, requests: number | null): number | null {
  return total === null || !requests ? null : Math.round(total / requests);
}

/** A run of one point. If no request succeeded it has failed, and what the tool wrote as figures is filler. */
export function runOfRequests(point: DraftPoint): Pick<DraftRun, "status" | "reason" | "points"> {
  if (point.completed !== 0) return { points: [point] };
  const reason = point.failed ? `All requests failed (${point.failed}).` : "No request completed.";
  return {
    status: "failed",
    reason,
    points: [{ ...point, input_tokens: null, output_tokens: null, measurements: [] }],
  };
}

/** A failure is a result too. */
export function hasResult(run: DraftRun): boolean {
  return run.status === "failed" || run.points.some(({ measurements }) => measurements.some(Boolean));
}
