import { listUploads } from "@/db/read/uploads";
import { read } from "@/db/transactions";
import { OPERATIONS } from "@/lib/api/operations";
import { originOf } from "@/server/access";
import { problem } from "@/server/problem";
import { withFiles } from "@/server/receive-files";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const GET = route(OPERATIONS.listUploads, ({ db, query }) => read(db, () => listUploads(db, query)));

export const POST = route(OPERATIONS.upload, async ({ request, writer, query: { dry_run, ...described } }) => {
  const result = await withFiles(request, described, (files) =>
    runJob("upload", { files, writer, dry_run }, request.signal),
  );
  const { files, url } = result;
  if (files.every(({ status }) => status === "refused")) {
    return problem(
      files.every(({ too_large }) => too_large) ? 413 : 422,
      files
        .slice(0, 20)
        .map(({ detail }) => detail)
        .join(" "),
      { files },
    );
  }
  return Response.json(
    { ...result, url: url && originOf(request.headers) + url },
    { status: dry_run || result.duplicate ? 200 : 201 },
  );
});
