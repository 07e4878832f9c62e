import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const RESULT = {
  hw: "odd-cloud",
  conc: 16,
  model: "org/Tiny-8B",
  framework: "vllm",
  image: "vllm/vllm-openai:v0.11.0",
  precision: "fp8",
  tp: 4,
  ep: 4,
  dp_attention: "false",
  tput_per_gpu: 500,
  output_tput_per_gpu: 100,
  input_tput_per_gpu: 400,
  median_ttft: 0.5,
  median_intvty: 25,
  p99_intvty: 20,
  avg_power_w: 600,
};

describe("InferenceX", () => {
  it("multiplies rates per GPU by their GPUs, and reads times as seconds", async () => {
    const reading = await readText([RESULT]);
    expect(figuresOf(reading)).toMatchObject([
      { metric: "output_tps", value: 400, basis: "derived", device_count: 4, hardware: "ODD", concurrency: 16 },
      { metric: "total_tps", value: 2000, engine: "vLLM", engine_version: "v0.11.0", quant: "FP8" },
      { metric: "decode_tps", value: 25 },
      { metric: "ttft_s", value: 0.5 },
      { metric: "power_w", value: 600, target: "per_gpu" },
    ]);
    expect(figuresOf(reading, "decode_tps")[0].stats).toEqual({ p50: 25 });
    expect(reading.runs[0].settings).toEqual({ ep: "4", tp: "4" });
  });

  it.each([{ tp: undefined, num_prefill_gpu: 2, num_decode_gpu: 6 }, { tp: 8 }])(
    "multiplies a disaggregated run's output by its decode GPUs: %o",
    async (gpus) => {
      const reading = await readText({ ...RESULT, ...gpus, input_tput_per_gpu: 1700 });
      expect(figuresOf(reading).slice(0, 2)).toMatchObject([{ value: 600 }, { value: 4000, device_count: 8 }]);
    },
  );

  it("leaves the rates out, and says so, where the GPUs are not counted", async () => {
    const reading = await readText({ ...RESULT, tp: undefined });
    expect(figuresOf(reading)[0]).toMatchObject({ metric: "decode_tps", warnings: [{ code: "no-device-count" }] });
  });
});

it("does not take a schema for a result", async () => {
  const schema = { hw: { type: "string" }, conc: { type: "int" }, tput_per_gpu: { type: "float" } };
  await expect(readText(schema)).rejects.toThrow(/No benchmark result/);
});

it("counts GPUs once where both phases share them, and takes no copy of the output for a total", async () => {
  const gpus = { disagg: false, num_prefill_gpu: 4, num_decode_gpu: 4 };
  const reading = await readText({ hw: "h200", conc: 8, ...gpus, tput_per_gpu: 100, output_tput_per_gpu: 100 });
  expect(figuresOf(reading)).toMatchObject([{ metric: "output_tps", value: 400, device_count: 4 }]);
});
