import { compressedOriginal, ownFile } from "@/db/read/files";
import { OPERATIONS } from "@/lib/api/operations";
import { attachment } from "@/server/attachment";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.getOriginal, ({ db, id, writer }) => {
  const { name } = ownFile(db, id, writer);
  const bytes = new Blob([compressedOriginal(db, id) as Uint8Array<ArrayBuffer>])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: attachment(name, "application/octet-stream") });
});
