import { openApiDocument } from "@/lib/api/openapi";
import { OPERATIONS } from "@/lib/api/operations";
import { shared } from "@/server/config";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.openapi, () => shared("openapi", openApiDocument));
