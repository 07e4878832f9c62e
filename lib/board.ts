import { TOKENS_PER_JOULE } from "./analysis/energy";
import { formatTokens } from "./format";
import { isMetric, METRICS, type WorkloadKind } from "./metrics";
import { contextLabel, distanceFromPreferred, levelLabel, levelOrder } from "./workload";

/** One fair ranking: a metric and a target at one load, in one range of context classes. */
export interface Board {
  metric: string;
  /** Empty for none. */
  target: string;
  /** As `levelOf` names it, or "peak" or "any". */
  level: string;
  /** A class, "unstated", or "default" for the metric's own range. */
  context: string;
  /** For request time, an output class or "unstated". Otherwise empty. */
  output: string;
}

interface WorkloadRule {
  level: string;
  classes: [number, number];
  label: string;
  ranksUnstated: boolean;
}

export const WORKLOAD_RULES: Record<WorkloadKind, WorkloadRule> = {
  generation: { level: "1", classes: [128, 4096], label: "context up to 4k", ranksUnstated: true },
  prompt: { level: "1", classes: [512, 4096], label: "context 512 to 4k", ranksUnstated: false },
  first_token: { level: "1", classes: [1024, 1024], label: "1k context", ranksUnstated: false },
  request: { level: "1", classes: [1024, 1024], label: "1k context", ranksUnstated: false },
  peak: { level: "peak", classes: [128, 4096], label: "context up to 4k", ranksUnstated: true },
  any: { level: "any", classes: [128, Number.POSITIVE_INFINITY], label: "", ranksUnstated: true },
};

/** Null for a metric that is shown on its run only. */
export function workloadKindOf(metric: string): WorkloadKind | null {
  if (metric === TOKENS_PER_JOULE) return "peak";
  return isMetric(metric) ? METRICS[metric].workload : null;
}

export function ruleOf(metric: string): WorkloadRule {
  return WORKLOAD_RULES[workloadKindOf(metric) ?? "any"];
}

export function isLowerBetter(metric: string): boolean {
  return isMetric(metric) && METRICS[metric].better === "lower";
}

export function boardKey({ metric, target, level, context, output }: Board): string {
  return `${metric}\n${target}\n${level}\n${context}\n${output}`;
}

export function defaultBoard(metric: string): Board {
  return { metric, target: "", level: ruleOf(metric).level, context: "default", output: "" };
}

/** Lower is nearer the metric's default workload. */
export function boardDistance({ level, context }: Board): number {
  return levelOrder(level) * 1e4 + (context === "default" ? -1 : distanceFromPreferred(Number(context) || null));
}

export function boardContextLabel({ metric, context }: Board): string {
  return context === "default" ? ruleOf(metric).label : contextLabel(Number(context) || null);
}

export function boardOutputLabel({ output }: Board): string {
  return output === "unstated" ? "answer length unstated" : output && `${formatTokens(Number(output))}-token answer`;
}

export function boardWorkloadLabel(board: Board): string {
  return [levelLabel(board.level), boardContextLabel(board), boardOutputLabel(board)].filter(Boolean).join(", ");
}
