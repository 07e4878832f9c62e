import { EXPORT_TYPES } from "@/db/export/encode";
import { exportRows } from "@/db/export/export";
import { pageOfMeasurements } from "@/db/read/flat-rows";
import { readInSlices } from "@/db/slices";
import { OPERATIONS } from "@/lib/api/operations";
import { attachment } from "@/server/attachment";
import { route } from "@/server/route";
import { streamOf } from "@/server/stream-of";

export const GET = route(OPERATIONS.measurements, async ({ db, query, request }) => {
  const { format } = query;
  if (format === "json") return readInSlices(db, () => pageOfMeasurements(db, query));
  const rows = await streamOf(exportRows(db.sqlite.name, query, format), request);
  return new Response(rows, { headers: attachment(`inferboard.${format}`, EXPORT_TYPES[format]) });
});
