import { Readable } from "node:stream";
import { EXPORT_TYPES } from "@/db/export/encode";
import { exportRows } from "@/db/export/export";
import { pageOfMeasurements } from "@/db/read/flat-rows";
import { read } from "@/db/transactions";
import { OPERATIONS } from "@/lib/api/operations";
import { attachment } from "@/server/attachment";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.measurements, ({ db, query }) => {
  const { format } = query;
  if (format === "json") return read(db, () => pageOfMeasurements(db, query));
  const stream = Readable.toWeb(Readable.from(exportRows(db.sqlite.name, query, format), { highWaterMark: 1 }), {
    strategy: { highWaterMark: 1 },
  });
  return new Response(stream as ReadableStream, { headers: attachment(`inferboard.${format}`, EXPORT_TYPES[format]) });
});
