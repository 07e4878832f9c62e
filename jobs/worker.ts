import { type Db, openDatabase } from "@/db/connection";
import { isRefusal } from "@/lib/refusal";
import { JOBS, type JobReply, type JobRequest } from "./jobs";

async function run({ name, input, database }: JobRequest): Promise<JobReply> {
  try {
    const job = JOBS[name] as (db: Db, input: unknown) => Promise<unknown>;
    return { output: await job(openDatabase(database), input) };
  } catch (error) {
    if (isRefusal(error)) return { status: error.status, detail: error.message };
    console.error(error);
    return {
      status: 500,
      detail: "Inferboard failed on this request and changed nothing. The server's log has the cause.",
    };
  }
}

// Without a server there is nobody to acknowledge the work to; an open transaction dies with the process.
process.on("disconnect", () => process.exit(1));
process.once("message", async (request: JobRequest) => {
  process.send?.(await run(request), () => process.exit(0));
});
