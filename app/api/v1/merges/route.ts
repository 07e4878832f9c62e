import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const POST = route(OPERATIONS.merge, async ({ writer, body }) => ({
  id: await runJob("merge", { ...body, writer }),
}));

export const DELETE = route(OPERATIONS.unmerge, ({ writer, query }) => runJob("unmerge", { ...query, writer }));
