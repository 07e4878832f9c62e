import { compressedOriginal, ownFile } from "@/db/read/files";
import { OPERATIONS } from "@/lib/api/operations";
import { attachment } from "@/server/attachment";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.getOriginal, async ({ db, id, writer, query: { member } }) => {
  if (member) {
    const bytes = Buffer.from(await runJob("archiveMember", { id, writer, path: member }), "base64");
    return new Response(bytes, { headers: attachment(member, "application/octet-stream") });
  }
  const { name } = ownFile(db, id, writer);
  const bytes = new Blob([compressedOriginal(db, id) as Uint8Array<ArrayBuffer>])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: attachment(name, "application/octet-stream") });
});
