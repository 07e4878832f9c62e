import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { readFile } from "@/ingest/read-file";
import { figuresOf, readText } from "@/test/read-text";

function zipOf(files: Record<string, unknown>): Uint8Array {
  const bytesOf = (content: unknown): Uint8Array =>
    Buffer.from(typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])));
}

const SUMMARY = {
  request_throughput: { unit: "requests/sec", avg: 0.4812 },
  request_latency: { unit: "ms", avg: 8312.456 },
  output_token_throughput: { unit: "tokens/sec", avg: 48.1249 },
  input_config: { endpoint: { model_names: ["tiny-1b"] }, loadgen: { concurrency: 4 } },
};
const csvOf = (latency: string): string =>
  `Metric,avg,min,max,p99,p90,p75\nRequest Latency (ms),${latency},,,,,\n\nMetric,Value\nOutput Token Throughput (tokens/sec),48.12\nRequest Throughput (requests/sec),0.48\n`;

const SIDE_FILES: [string, unknown][] = [
  ["time slices", { timeslices: [{ request_latency: { unit: "ms", avg: 5 } }], input_config: {} }],
  ["AIPerf's list", { metadata: { request_start_ns: 1, record_processor_id: "a" }, metrics: {} }],
  ["server's metrics", "# AIPerf Server Metrics Export (CSV)\nMetric,avg\nlatency_ms,4\n"],
  ["GenAI-Perf's list", { experiments: [{ experiment: { mode: "concurrency", value: 4 }, requests: [] }] }],
  ["LLMPerf's list", [{ error_code: null, inter_token_latency_s: 0.1, ttft_s: 2, number_total_tokens: 9 }]],
  ["GuideLLM's CSV", "Run Info,Run Info,Run Info,Time per Output Token\nRun ID,Run Index,Profile,ms\na,0,b,12,7\n"],
  ["GuideLLM's YAML", "benchmarks:\n- args:\n    strategy_index: 0\n"],
];

it.each(SIDE_FILES)("refuses %s alone, and passes over it in a folder", async (name, content) => {
  await expect(readText(content)).rejects.toThrow(new RegExp(`${name}.*Send .* instead`));
  const reading = await readFile(zipOf({ side: content, "summary.json": SUMMARY }));
  expect(reading.formats).toEqual(["aiperf"]);
  expect(reading.warnings).toMatchObject([{ code: "skipped-members", message: expect.stringContaining("side") }]);
});

it("passes over source code in a folder", async () => {
  const code = "type Row struct {\n\tName string `a`\n\tRate float64 `b`\n}\n\ntype Other struct {\n\tx\ty\n}\n";
  expect((await readFile(zipOf({ "etl.go": code, "summary.json": SUMMARY }))).runs).toHaveLength(1);
});

it("stores a run once although a folder has it as JSON and as CSV", async () => {
  const reading = await readFile(zipOf({ "a.csv": csvOf("8312.46"), "a.json": SUMMARY }));
  expect(figuresOf(reading, "e2e_s")).toMatchObject([{ model: "tiny-1b", concurrency: 4 }]);
  expect(reading).toMatchObject({ questions: [], warnings: [{ code: "copy" }] });
});

it("keeps a CSV that differs by more than its rounding", async () => {
  expect((await readFile(zipOf({ "a.csv": csvOf("8312.48"), "a.json": SUMMARY }))).runs).toHaveLength(2);
});
