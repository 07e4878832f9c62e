import { getPriority, setPriority } from "node:os";
import { type Db, openDatabase } from "@/db/connection";
import { isRefusal } from "@/lib/api/refusal";
import { JOBS, type JobReply, type JobRequest } from "./jobs";

const NICENESS = 10;

async function run({ name, input, database, lock_wait_ms }: JobRequest): Promise<JobReply> {
  try {
    const job = JOBS[name] as (db: Db, input: unknown) => Promise<unknown>;
    const db = openDatabase(database);
    db.sqlite.pragma(`busy_timeout = ${Math.ceil(lock_wait_ms)}`);
    return { output: await job(db, input) };
  } catch (error) {
    if (isRefusal(error)) return { status: error.status, detail: error.message };
    console.error(error);
    return {
      status: 500,
      detail: "Inferboard failed on this request and changed nothing. The server's log has the cause.",
    };
  }
}

// Only root may raise a priority, so one that is already lower stays.
if (getPriority() < NICENESS) setPriority(NICENESS);
// Without a server there is nobody to acknowledge the work to; an open transaction dies with the process.
process.on("disconnect", () => process.exit(1));
process.once("message", async (request: JobRequest) => {
  process.send?.(await run(request), () => process.exit(0));
});
