import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.getExcerpt, ({ id, writer, query: { at } }) =>
  runJob("excerpt", { id, writer, at }),
);
