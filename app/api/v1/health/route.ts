import { OPERATIONS } from "@/lib/api/operations";
import { requireHealthy } from "@/server/health";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.health, () => {
  requireHealthy();
  return { status: "ok" as const };
});
