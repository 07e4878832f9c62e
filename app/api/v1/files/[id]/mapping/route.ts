import { ownFile } from "@/db/read/files";
import { OPERATIONS } from "@/lib/api/operations";
import { Refusal } from "@/lib/api/refusal";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.getMapping, ({ db, id, writer }) => {
  const { name, reading } = ownFile(db, id, writer);
  if (!reading.mapping) throw new Refusal(404, `${name} is of a known format, so it has no mapping.`);
  return reading.mapping;
});
