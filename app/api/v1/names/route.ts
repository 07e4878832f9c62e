import { read } from "@/db/cache";
import { knownNames } from "@/db/read/names";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.names, ({ db }) => read(db, () => knownNames(db)));
