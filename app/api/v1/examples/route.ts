import { OPERATIONS } from "@/lib/api/operations";
import { route } from "@/server/route";
import { runJob } from "@/server/run-job";

export const DELETE = route(OPERATIONS.removeExamples, ({ writer }) => runJob("removeExamples", { writer }));
