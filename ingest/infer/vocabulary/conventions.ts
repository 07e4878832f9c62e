import type { MetricId } from "@/lib/metrics/metrics";
import { anyOf, whole } from "./word-set";

/** A speed that a tool names vaguely, known by the names that the tool writes beside it. */
export interface Convention {
  tool: string;
  name: RegExp;
  beside: RegExp[];
  metric: MetricId;
}

export const CONVENTIONS: Convention[] = [
  {
    tool: "LM Studio",
    name: whole("tps"),
    beside: [whole("ttft(?: sec)?"), whole("stop reason"), whole("generation time|predicted tokens count")],
    metric: "decode_tps",
  },
  { tool: "vLLM's serving benchmark", name: anyOf("total tokens throughput"), beside: [], metric: "total_tps" },
  {
    tool: "vLLM's offline benchmark",
    name: whole("tps"),
    beside: [whole("total n tokens"), whole("elapsed time"), whole("rps")],
    metric: "total_tps",
  },
];
