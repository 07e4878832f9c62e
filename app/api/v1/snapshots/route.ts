import { createSnapshot, findSnapshot } from "@/db/snapshots";
import { OPERATIONS } from "@/lib/api/operations";
import { limitRate } from "@/server/rate-limit";
import { route } from "@/server/route";
import { snapshotLink } from "@/server/snapshot-link";

export const POST = route(OPERATIONS.createSnapshot, async ({ db, request, body }) => {
  await limitRate("snapshots", request.headers);
  return snapshotLink(findSnapshot(db, await createSnapshot(db, body.path)), request.headers);
});
