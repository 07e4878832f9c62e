import { NoResultError } from "@/ingest/read-error";
import type { Part } from "./unpack";

// Tools save other files beside their summary. Inference would misread them, and they must not refuse a results folder.

interface SideFile {
  /** All match the file's opening, without its white space. */
  signs: RegExp[];
  is: string;
  summary: string;
}

const OPENING = 4000;
const AIPERF_SUMMARY = "profile_export_aiperf.json";

const SIDE_FILES: SideFile[] = [
  {
    signs: [/^(?:\{"timeslices":\[|Timeslice,[\w,]*Metric,Unit,Stat)/],
    is: "AIPerf's file of time slices",
    summary: AIPERF_SUMMARY,
  },
  {
    signs: [/^\{"metadata":\{/, /"request_start_ns":/, /"record_processor_id":/],
    is: "AIPerf's list of single requests",
    summary: AIPERF_SUMMARY,
  },
  { signs: [/^#AIPerfServerMetrics/], is: "AIPerf's copy of the server's metrics", summary: AIPERF_SUMMARY },
  {
    signs: [/^\{"experiments":\[\{"experiment":\{"mode":/],
    is: "GenAI-Perf's list of single requests",
    summary: "the file that ends in _genai_perf.json",
  },
  {
    signs: [/^\[\{"error_(?:code|msg)":/, /"inter_token_latency_s":/, /"number_total_tokens":/],
    is: "LLMPerf's list of single requests, which does not say how many ran at once",
    summary: "the file that ends in _summary.json",
  },
  {
    signs: [/^(?:RunInfo,RunInfo,RunInfo,|Type,RunId,Id,Name,StartTime,EndTime,Duration,)/],
    is: "GuideLLM's CSV",
    summary: "benchmarks.json",
  },
  {
    signs: [/^(?:---)?(?:benchmarks:-|args:|config:|metadata:)/, /guidellm_version:|strategy_index:|backend_kwargs:/],
    is: "GuideLLM's YAML",
    summary: "benchmarks.json",
  },
];

/** Throws `NoResultError`, naming the file to send instead. */
export function refuseSideFile(part: Part): void {
  if (part.kind !== "text") return;
  const opening = part.text.slice(0, OPENING).replace(/\s+/g, "");
  const found = SIDE_FILES.find(({ signs }) => signs.every((sign) => sign.test(opening)));
  if (found) throw new NoResultError("side file", `This is ${found.is}. Send ${found.summary} instead`, "line 1");
}
