import { writeWhenFree } from "@/db/transactions";
import { changeModel } from "@/db/write/edits";
import { OPERATIONS } from "@/lib/api/operations";
import { route, viewRoute } from "@/server/route";

export const GET = viewRoute("model");

export const PATCH = route(OPERATIONS.changeModel, async ({ db, writer, id, body }) => ({
  id: await writeWhenFree(db, () => changeModel(db, writer, id, body)),
}));
