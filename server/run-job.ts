import { spawn } from "node:child_process";
import pLimit from "p-limit";
import { packagePath } from "@/db/locations";
import type { JobInput, JobName, JobOutput, JobReply, JobRequest } from "@/jobs/jobs";
import { Refusal } from "@/lib/api/refusal";
import { serverConfig, shared } from "./config";

const MAX_QUEUED = 200;

function setting(name: string, fallback: number): number {
  return Number(process.env[name]) > 0 ? Number(process.env[name]) : fallback;
}

function inChild(name: JobName, input: unknown): Promise<JobReply> {
  const [memoryMb, seconds] = [setting("INFERBOARD_JOB_MEMORY_MB", 3072), setting("INFERBOARD_JOB_SECONDS", 300)];
  return new Promise((resolve, reject) => {
    const child = spawn(process.execPath, [`--max-old-space-size=${memoryMb}`, packagePath("dist", "worker.js")], {
      stdio: ["ignore", "inherit", "inherit", "ipc"],
      timeout: Math.ceil(seconds * 1000),
      killSignal: "SIGKILL",
    });
    child.on("error", reject);
    child.once("message", (reply: JobReply) => resolve(reply));
    child.once("close", (_, signal) => {
      if (child.killed)
        resolve({ status: 413, detail: `Reading took longer than the ${seconds} s allowed. Split the upload.` });
      else if (signal === "SIGABRT")
        resolve({
          status: 413,
          detail: `Reading took more than the ${memoryMb} MB of memory allowed. Split the file.`,
        });
      else
        resolve({
          status: 500,
          detail: "The process that was handling this request died. Send it again: a repeat changes nothing.",
        });
    });
    const request: JobRequest = { name, input, database: serverConfig().database, lock_wait_ms: seconds * 500 };
    // A child that died before it could listen is reported when it closes.
    child.send(request, () => {});
  });
}

/** Runs a job in a child process of lower priority, a few at a time, so that neither its work nor its death stops the pages. */
export async function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  signal?: AbortSignal,
): Promise<JobOutput<Name>> {
  const queue = shared("jobs", () => pLimit(setting("INFERBOARD_JOBS", 2)));
  if (queue.pendingCount >= MAX_QUEUED) throw new Refusal(503, "Too many uploads are waiting. Try again in a minute.");
  const reply = await queue((): JobReply | Promise<JobReply> =>
    signal?.aborted ? { status: 400, detail: "The request was given up." } : inChild(name, input),
  );
  if ("status" in reply) throw new Refusal(reply.status, reply.detail);
  return reply.output as JobOutput<Name>;
}
