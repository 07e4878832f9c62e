import type { Reading } from "@/lib/results/reading";
import { splitLines } from "../decode/text/lines";
import { normaliseRuns } from "../normalise/runs";

/** As programs and shells word it. Prose about failures does not end in such a line. */
const CRASH =
  /out of memory|OutOfMemory|OutOfDeviceMemory|DeviceLost|Segmentation fault|\(core dumped\)|^Killed$|GGML_ASSERT|terminate called|failed to (?:load model|create context|allocate)|(?:CUDA|ROCm|HIP) error|Memory access fault|GPU Hang|Engine core initialization failed|^[\w.]*(?:Error|Exception): /im;
const OF_INFERENCE = /llama|ggml|gguf|vllm|sglang|ollama|mlx|torch|cuda|rocm|tokens?\b|bench/i;
const PROSE = /^(?:#{1,6} |```|[-*] |> )|^\s*["{[]?[\w"]+": /;
const LAST_LINES = 25;
const LAST_CHARACTERS = 20_000;

/** The failed run that a log without results stands for, if it ends in a crash. */
export function crashIn(text: string, member: string | null): Reading | null {
  if (!CRASH.test(text.slice(-LAST_CHARACTERS))) return null;
  const last = splitLines(text)
    .filter((line) => line.text.trim() !== "")
    .slice(-LAST_LINES);
  const line = last.find((found) => CRASH.test(found.text.slice(0, 1000).trim()));
  if (!line || last.some((found) => PROSE.test(found.text)) || !OF_INFERENCE.test(text)) return null;
  const at = `${member === null ? "" : `${member}: `}line ${line.number}`;
  const drafts = [
    {
      at,
      status: "failed" as const,
      reason: line.text.trim(),
      engine: /\b(ggml|llama)_\w/.test(text) ? "llama.cpp" : null,
      points: [],
    },
  ];
  const runs = normaliseRuns([{ format: "crash-log", member, drafts }], []);
  return { formats: ["crash-log"], runs, warnings: [], questions: [], unread: [], mapping: null, fields: [] };
}
