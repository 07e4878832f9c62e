import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

test.each([
  ["concurrency-sweep.json", 1, 3],
  ["serving-report.json", 3, 10],
  ["model-survey.json", 25, 23],
  ["host-summary.json", 8, 24],
  ["flat-rows.csv", 21, 11],
])("the example %s has %i runs and %i decode speeds", async (name, runs, speeds) => {
  const reading = await readText(readFileSync(`examples/${name}`, "utf8"));
  expect(reading).toMatchObject({ formats: [name.split(".")[0]], warnings: [], questions: [] });
  expect([reading.runs.length, figuresOf(reading, "decode_tps").length]).toEqual([runs, speeds]);
});

describe("concurrency-sweep", () => {
  const target = {
    id: "tiny-3b-fp8@box",
    serving: { model_name: "alias", base_url: "http://box:1/v1", flags: { eager: true } },
  };

  test("the per-stream rate is end to end, and decode comes from the time per token", async () => {
    const level = {
      concurrency: 4,
      output_tps_total: 150,
      output_tps_per_stream: 38,
      tpot_p50_ms: 25,
      ttft_p50_ms: 300,
    };
    const reading = await readText({ target, perf: { engine: "vllm", points: [level] }, runner: { host: "client" } });
    expect(reading.runs).toMatchObject([{ model: "tiny-3b", quant: "FP8", host: null, settings: { eager: "true" } }]);
    expect(figuresOf(reading).map(({ metric, value }) => [metric, value])).toEqual([
      ["output_tps", 150],
      ["e2e_tps", 38],
      ["ttft_s", 0.3],
      ["tpot_s", 0.025],
      ["decode_tps", 40],
    ]);
    expect(JSON.stringify(reading)).not.toMatch(/alias|http/);
  });

  test("nothing but errors is a failed run", async () => {
    const points = [{ concurrency: 1, output_tps_total: null, error: "refused" }];
    const { runs } = await readText({ target, perf: { points } });
    expect(runs).toMatchObject([{ status: "failed", reason: "At concurrency 1: refused" }]);
  });
});

describe("serving-report", () => {
  const direct = {
    method: "min_tokens=64",
    by_input: [{ target: 500, actual_prompt_tokens_median: 510, n: 2, overall_tps_median: 20, decode_tps_median: 21 }],
    concurrency: [
      {
        concurrency: 2,
        requests: 2,
        total_prompt_tokens: 1000,
        total_completion_tokens: 128,
        aggregate_output_tps: 39,
        aggregate_prompt_tps: 300,
      },
    ],
  };
  const report = {
    model: { repo: "org/big-70b" },
    server: { sglang: "0.5.1", flags: "TP2, --eager" },
    direct_localhost: direct,
  };

  test("one stream and the concurrency rows are one setup, with lengths per request", async () => {
    const reading = await readText(report);
    expect(reading.runs).toMatchObject([{ engine: "SGLang", settings: { tensor_parallel_size: "2", eager: "true" } }]);
    expect(figuresOf(reading, "output_tps")).toMatchObject([
      { concurrency: 1, input_tokens: 510, output_tokens: 64, value: 20 },
      { concurrency: 2, input_tokens: 500, output_tokens: 64, value: 39 },
    ]);
    expect(figuresOf(reading, "prefill_tps")).toEqual([]);
  });

  test("thinking and the second harness are setups of their own", async () => {
    const aggregates = [{ actual_input_median: 900, ttft_ms: { median: 450 }, decode_tps: { count: 0, median: null } }];
    const reading = await readText({
      ...report,
      thinking_mode: { ttft_s: 3, total_s: 3.2 },
      term_llm: { a: { aggregates } },
    });
    expect(figuresOf(reading, "ttft_s")).toMatchObject([
      { value: 3, settings: { thinking: "true" } },
      { value: 0.45, phase: "warm", settings: { harness: "term_llm" } },
    ]);
    expect(figuresOf(reading, "decode_tps")).toHaveLength(1);
  });
});

describe("model-survey", () => {
  const entry = { engine: "Ollama", trial_count: 3, decode_measurement: "engine", manifest_digest: "ab12" };
  const measured = {
    ...entry,
    decode_tps: { mean: 51, median: 50 },
    ttft_s: { median: 0.2 },
    prompt_tokens: [90, 91, 99],
  };

  test("tags of one digest are one setup, with power beside the decode speed and a doubt about the cache", async () => {
    const models = ["tiny:3b-q8_0", "fast:tiny-3b-q8_0"].map((model) => ({
      ...measured,
      model,
      resources: { gpu_power_mean_w: 30 },
    }));
    const { runs } = await readText({ protocol: { prompt_cache: "Not disabled" }, models });
    const expected = {
      model: "tiny-3b",
      quant: "Q8_0",
      warnings: [{ code: "prompt-cache", metrics: ["prefill_tps", "ttft_s"] }],
      points: [
        {
          input_tokens: 91,
          measurements: [{ value: 50, basis: "engine" }, { value: 0.2 }, { value: 30, target: "gpu" }],
        },
      ],
    };
    expect(runs).toMatchObject([expected, expected]);
  });

  test("of several profiles of an engine, only what they share is a setting", async () => {
    const engine_profiles = {
      ollama_a: { slots: 1, fa: true },
      ollama_b: { slots: 4, fa: true },
      vllm: { eager: true },
    };
    const { runs } = await readText({
      protocol: { engine_profiles, prompt_cache: "disabled" },
      models: [{ ...measured, model: "a-1b" }],
    });
    expect([runs[0].settings, runs[0].warnings]).toEqual([{ fa: "true" }, []]);
  });

  test("an incomplete model is a failed run", async () => {
    const { runs } = await readText({ models: [{ ...entry, model: "a-1b", status: "incomplete", decode_tps: null }] });
    expect(runs).toMatchObject([{ status: "failed", reason: "incomplete", points: [] }]);
  });
});

test("host-summary gives each figure its own workload", async () => {
  const row = {
    host: "box",
    model: "tiny-3b",
    backend: "rocm-vllm",
    peak_decode_tps: 80,
    peak_decode_tps_sd: 2,
    at_cell_decode: "ctx=512 gen=64 conc=1",
    power_w_wall_at_peak_decode: 300,
    power_w_silicon_at_peak_decode: null,
    ttft_ms_at_ctx32k: 9000,
    cold_start_decode_tps_at_peak: 70,
  };
  const reading = await readText([row]);
  expect(reading.runs).toMatchObject([{ engine: "vLLM", settings: { backend: "rocm" }, hardware: null, quant: null }]);
  expect(reading.runs[0].points).toMatchObject([
    {
      input_tokens: 512,
      output_tokens: 64,
      measurements: [
        { value: 80, stats: { sd: 2 } },
        { value: 300, target: "wall" },
      ],
    },
    { input_tokens: 32_768, measurements: [{ metric: "ttft_s", value: 9 }] },
    { phase: "cold", measurements: [{ value: 70 }] },
  ]);
});
