import { guessesOfSource } from "@/db/read/source-report";
import { findSource } from "@/db/read/sources";
import { requireOwner } from "@/lib/access/permissions";
import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.getGuesses, ({ db, id, writer }) => {
  const source = findSource(db, id);
  requireOwner(writer, [source.owner], "This source");
  return guessesOfSource(db, source, writer);
});
