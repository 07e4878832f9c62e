import { knownNames } from "@/db/read/names";
import { read } from "@/db/transactions";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.names, ({ db }) => read(db, () => knownNames(db)));
