import { listMappings } from "@/db/read/mappings";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.listMappings, ({ db, writer, query }) => listMappings(db, writer, query));
