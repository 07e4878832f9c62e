import { findSnapshot } from "@/db/snapshots";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";
import { snapshotLink } from "@/server/snapshot-link";

export const GET = route(OPERATIONS.getSnapshot, ({ db, id, request }) => {
  const snapshot = findSnapshot(db, id);
  return { ...snapshotLink(snapshot, request.headers), ...snapshot };
});
