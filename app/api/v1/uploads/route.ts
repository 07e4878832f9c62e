import { listUploads } from "@/db/read/uploads";
import { readInSlices } from "@/db/slices";
import { OPERATIONS } from "@/lib/api/operations";
import { passedOverLabel } from "@/lib/source/report";
import { originOf } from "@/server/access";
import { problem } from "@/server/problem";
import { withFiles } from "@/server/receive-files";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.listUploads, ({ db, query }) => readInSlices(db, () => listUploads(db, query)));

export const POST = route(OPERATIONS.upload, async ({ request, writer, query }) => {
  const job = { ...query, writer };
  const result = await withFiles(request, query, (files) => runJob("upload", { ...job, files }, request.signal));
  const { files, url, report, changed } = result;
  const refused = files.filter(({ status }) => status === "refused");
  if (!changed && files.length > 0 && files.every(({ status }) => status === "refused" || status === "passed_over")) {
    const causes = refused.slice(0, 20).map(({ detail }) => detail);
    return problem(
      refused.length > 0 && refused.every(({ too_large }) => too_large) ? 413 : 422,
      causes.join(" ") ||
        `No benchmark result was found, only ${passedOverLabel(report.tree) || "files that are left out"}.`,
      { files, report },
    );
  }
  const isNew = files.some(({ status }) => status === "stored");
  return Response.json({ ...result, url: url && originOf(request.headers) + url }, { status: isNew ? 201 : 200 });
});
