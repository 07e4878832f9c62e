import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import type { Names } from "@/lib/api/edits";

/** Carries the problem's other keys, such as the refused `files` of an upload. */
export type ApiError = Error & { problem?: Record<string, unknown> };

interface Call {
  method?: string;
  body?: object;
  signal?: AbortSignal;
}

export async function request(url: string, { method, body, signal }: Call = {}): Promise<Response> {
  const encoded =
    body === undefined || body instanceof FormData
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(url, { method, signal, ...encoded }).catch((error: Error) => {
    throw signal?.aborted ? error : new Error("The server cannot be reached. Check that it is running, and try again.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => undefined);
  throw Object.assign(new Error(problem?.detail ?? `The server answered ${response.status} ${response.statusText}.`), {
    problem,
  });
}

export async function api<Result = unknown>(path: string, call?: Call): Promise<Result> {
  const response = await request(`/api/v1${path}`, call);
  return response.status === 204 ? (undefined as Result) : response.json();
}

/** A write can change any figure or name on the page, so the page is loaded anew after it. */
export function useWrite<Input = void, Result = unknown>(
  send: (input: Input) => Promise<Result>,
  nextPath?: (result: Result) => string,
): UseMutationResult<Result, Error, Input> {
  return useMutation({
    mutationFn: send,
    onSuccess: (result) => (nextPath ? location.assign(nextPath(result)) : location.reload()),
  });
}

export function useNames(): UseQueryResult<Names> {
  return useQuery({ queryKey: ["names"], queryFn: () => api<Names>("/names") });
}
