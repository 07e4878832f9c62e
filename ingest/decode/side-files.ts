import type { Warning } from "@/lib/reading";
import { ReadError } from "../read-error";
import { type Part, someNames } from "./unpack";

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

function sideFileIn(part: Part): SideFile | undefined {
  if (part.kind !== "text") return undefined;
  const opening = part.text.slice(0, OPENING).replace(/\s+/g, "");
  return SIDE_FILES.find(({ signs }) => signs.every((sign) => sign.test(opening)));
}

/** The parts that may hold results. Throws `ReadError`, naming the file to send, if there are none. */
export function withoutSideFiles(parts: Part[], warnings: Warning[]): Part[] {
  const kinds = parts.map(sideFileIn);
  const kept = parts.filter((_, index) => !kinds[index]);
  const first = kinds.find(Boolean);
  if (!first) return parts;
  if (kept.length === 0) {
    throw new ReadError(`This is ${first.is}. Send ${first.summary} instead`, parts[0]?.member ?? "line 1");
  }
  const names = parts.filter((_, index) => kinds[index]).map(({ member }) => member);
  const message = `Passed over, since the tool's results are read from ${first.summary}: ${someNames(names)}.`;
  warnings.push({ code: "skipped-members", message, source: null });
  return kept;
}
