import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const SUMMARY = {
  model: "org/Tiny-8B",
  mean_input_tokens: 550,
  num_concurrent_requests: 2,
  results_inter_token_latency_s_mean: 0.05,
  results_ttft_s_quantiles_p50: 0.4,
  results_ttft_s_mean: 0.5,
  results_request_output_throughput_token_per_s_mean: 20,
  results_number_input_tokens_mean: 600,
  results_mean_output_throughput_token_per_s: 38,
  results_num_completed_requests: 8,
  results_num_completed_requests_per_min: 30,
  results_number_errors: 2,
};

describe("LLMPerf", () => {
  it("reads per-request speed as end to end, and derives no decode speed", async () => {
    expect(figuresOf(await readText(SUMMARY))).toMatchObject([
      { metric: "output_tps", value: 38, concurrency: 2, input_tokens: 600, completed: 8, failed: 2 },
      { metric: "request_rps", value: 0.5 },
      { metric: "ttft_s", stats: { mean: 0.5, p50: 0.4 } },
      { metric: "e2e_tps", value: 20 },
    ]);
  });

  it("records a run in which every request failed", async () => {
    expect((await readText({ ...SUMMARY, results_num_completed_requests: 0 })).runs).toMatchObject([
      { status: "failed" },
    ]);
  });
});

it("notes that old versions waited for whole batches", async () => {
  const record = { num_concurrent_requests: 4, results_ttft_s_mean: 1, results_mean_output_throughput_token_per_s: 80 };
  const reading = await readText([1.7e9, 1.75e9].map((timestamp) => ({ ...record, timestamp })));
  expect(figuresOf(reading, "output_tps").map(({ note }) => note)).toEqual([expect.stringContaining("batch"), null]);
});
