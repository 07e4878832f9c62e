import { knownNames } from "@/db/read/names";
import { readInSlices } from "@/db/slices";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.names, ({ db }) => readInSlices(db, () => knownNames(db)));
