import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const RESULT = {
  build_commit: "abc1234",
  build_number: 1500,
  model_name: "Tiny 1B",
  model_quant_str: "Q4_K - Medium",
  model_filename: "Tiny-1B.gguf",
  n_prompt: 1024,
  n_gen: 16,
  avg_time_ms: 750,
  prompt_tps: 2048,
  gen_tps: 64,
  gen_tps_stddev: 0.5,
  name: "pp1024+tg16",
  power_watts: 40,
  ttft_ms: 500,
};

describe("LocalScore", () => {
  it("reads both phases of a test, and its rig", async () => {
    const report = {
      runtime_info: { version: "0.9.3" },
      system_info: { ram_gb: 32 },
      accelerator_info: { name: "Apple M2", memory_gb: 32, type: "GPU" },
      results: [RESULT],
    };
    expect(figuresOf(await readText(report))).toMatchObject([
      { metric: "prefill_tps", value: 2048, model: "tiny-1b", quant: "Q4_K_M", engine_version: "0.9.3" },
      { metric: "decode_tps", stats: { mean: 64, sd: 0.5 }, concurrency: 1, input_tokens: 1024 },
      { metric: "ttft_s", value: 0.5 },
      { metric: "e2e_s", value: 0.75 },
      { metric: "power_w", value: 40, target: "silicon" },
    ]);
  });

  it("tells its CSV from llama-bench's, and takes no power as not measured", async () => {
    const row = { ...RESULT, power_watts: 0 };
    const reading = await readText(`${Object.keys(row).join(",")}\n${Object.values(row).join(",")}\n`);
    expect(reading.formats).toEqual(["localscore"]);
    expect(figuresOf(reading).map(({ value }) => value)).toEqual([2048, 64, 0.5, 0.75]);
  });
});
