import { describeUpload, findUpload } from "@/db/read/uploads";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.getUpload, ({ db, id }) => describeUpload(db, findUpload(db, id)));

export const PATCH = route(OPERATIONS.changeUpload, async ({ db, id, writer, body }) => {
  await runJob("changeUpload", { id, writer, change: body });
  return describeUpload(db, findUpload(db, id));
});

export const DELETE = route(OPERATIONS.deleteUpload, ({ id, writer }) => runJob("deleteUpload", { id, writer }));
