import { OPERATIONS } from "@/lib/api/operations";
import { Refusal } from "@/lib/api/refusal";
import { withFiles } from "@/server/receive-files";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const POST = route(OPERATIONS.check, ({ request, query, writer }) =>
  withFiles(request, query, ([file, ...neighbours]) => {
    const { pattern, override, source, location, folder, accept_guesses } = query;
    if (!file || (neighbours.length > 0 && !source && !folder))
      throw new Refusal(400, "Send exactly one file to check.");
    const options = { pattern, override, source, location, folder, accept_guesses };
    return runJob("check", { file, neighbours, writer, ...options }, request.signal);
  }),
);
