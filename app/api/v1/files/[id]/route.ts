import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.getFile, ({ id, writer }) =>
  runJob("changeFile", { id, writer, change: { dry_run: true } }),
);

export const PATCH = route(OPERATIONS.changeFile, ({ id, writer, body }) =>
  runJob("changeFile", { id, writer, change: body }),
);
