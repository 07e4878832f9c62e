import { reportOf } from "@/db/read/source-report";
import { findSource } from "@/db/read/sources";
import { readInSlices } from "@/db/slices";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.getSource, ({ db, id }) =>
  readInSlices(db, () => reportOf(db, findSource(db, id))),
);

export const PATCH = route(OPERATIONS.changeSource, async ({ db, id, writer, body }) => {
  await runJob("changeSource", { id, writer, change: body });
  return readInSlices(db, () => reportOf(db, findSource(db, id)));
});
