import { METRICS } from "@/lib/metrics";
import type { BoardData } from "@/lib/views/leaderboard";
import type { ParamChanges } from "@/lib/views/routes";

/** The query of `/measurements` that gives what a board's rows were chosen from. */
export function boardExport({ metric, target, choices }: BoardData): ParamChanges {
  const { workload } = METRICS[metric];
  if (workload === "any") return { metric, target };
  const params = choices.concurrency.find(({ selected }) => selected)?.params;
  const level = params?.concurrency ?? (workload === "peak" ? "peak" : "1");
  return {
    metric,
    target,
    phase: "warm",
    concurrency: /^\d+$/.test(level) ? level : null,
    context: params?.context ?? "default",
  };
}
