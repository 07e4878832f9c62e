import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import type { IncomingFile } from "@/jobs/incoming";
import { Refusal } from "@/lib/refusal";

/** Sends files to a route of a running server. A refusal of every file still returns them, each with its reason. */
export async function postFiles<Result>(server: string, route: string, files: IncomingFile[]): Promise<Result> {
  const body = new FormData();
  body.set("options", JSON.stringify(files.map(({ name: _name, path: _path, ...options }) => options)));
  for (const { name, path } of files) body.append("file", await openAsBlob(path), basename(name));
  const token = process.env.INFERBOARD_TOKEN?.trim();
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(`${server}/api/v1${route}`, { method: "POST", body, headers }).catch((error: Error) => {
    throw new Refusal(
      502,
      `${server} could not be reached: ${error.cause instanceof Error ? error.cause.message : error.message}.`,
    );
  });
  const answer = await response.json().catch(() => null);
  if (answer && (response.ok || answer.files)) return answer;
  const advice = response.status === 401 ? " The CLI takes it from INFERBOARD_TOKEN." : "";
  throw new Refusal(
    502,
    `${answer?.detail ?? `${server} answered ${response.status} ${response.statusText}, not as Inferboard does.`}${advice}`,
  );
}
