import { visibleMapping } from "@/db/read/mappings";
import { OPERATIONS } from "@/lib/api/operations";
import { attachment } from "@/server/attachment";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.downloadMapping, ({ db, id, writer }) => {
  const text = `${JSON.stringify(visibleMapping(db, id, writer).mapping, null, 2)}\n`;
  return new Response(text, { headers: attachment("mapping.json", "application/json") });
});

export const PATCH = route(OPERATIONS.changeMapping, ({ id, writer, body }) =>
  runJob("changeMapping", { ...body, id, writer }),
);

export const DELETE = route(OPERATIONS.deleteMapping, ({ id, writer, query }) =>
  runJob("deleteMapping", { ...query, id, writer }),
);
