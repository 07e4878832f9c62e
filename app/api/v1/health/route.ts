import { read } from "@/db/cache";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.health, ({ db }) => read(db, () => ({ status: "ok" as const })));
