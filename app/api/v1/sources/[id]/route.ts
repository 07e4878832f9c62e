import { read } from "@/db/cache";
import { reportOf } from "@/db/read/source-report";
import { findSource } from "@/db/read/sources";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.getSource, ({ db, id }) => read(db, () => reportOf(db, findSource(db, id))));

export const PATCH = route(OPERATIONS.changeSource, async ({ db, id, writer, body }) => {
  await runJob("changeSource", { id, writer, change: body });
  return read(db, () => reportOf(db, findSource(db, id)));
});
