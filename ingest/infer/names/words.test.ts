import { describe, expect, it } from "vitest";
import { amountIn } from "../../decode/tables/amount";
import { readLabel } from "./label";
import { parseName } from "./parse-name";
import { nameOf } from "./words";
import { stepOf, workloadIn } from "./workload";

describe("names", () => {
  it.each([
    ["avgTokensPerSec", "avg tps"],
    ["interTokenLatencyP50MS", "itl latency p50 ms"],
    ["Prompt eval (tok/s)", "prefill tps"],
    ["time_to_first_token_s", "ttft s"],
    ["ms/token", "tpot ms"],
    ["E2E p99.9", "e2e otherstat"],
    ["peakVramMiB", "peak vram mib"],
  ])("%s is %s", (key, name) => expect(nameOf(key)).toBe(name));

  it.each([
    [["latency_ms", "ttft", "p95"], { quantity: "time", subject: "ttft", unit: "ms", stat: "p95" }],
    [["prefill", "tok_s"], { quantity: "rate", subject: "prefill" }],
    [["by_prompt", "tok_s"], { quantity: "rate", subject: null }],
    [["aggregate_decode_tok_s"], { subject: "decode", scope: "all" }],
    [["prefill_tps_from_ttft"], { quantity: "rate", subject: "prefill", basis: "client" }],
    [["decode_s"], { quantity: "time", unit: "s" }],
  ])("reads %j with its ancestors", (keys, sense) => expect(parseName(keys)).toMatchObject(sense));
});

describe("workloads in text", () => {
  it.each([
    ["pp512", { input: 512 }],
    ["tg128 @ d4096", { output: 128, depth: 4096 }],
    ["ctx=16k gen=128 conc=4", { input: 16_384, output: 128, concurrency: 4 }],
    ["1024/256", { input: 1024, output: 256 }],
    ["8 users", { concurrency: 8 }],
    ["BS=8, 20 users", { concurrency: 20 }],
    ["decode_32k", { input: 32_768 }],
    ["p95", null],
    ["q4_k_m", null],
  ])("%s", (text, workload) => expect(workloadIn(text).workload).toEqual(workload));

  it("blanks a workload's numbers in a pattern, but no percentile", () =>
    expect(stepOf("e2e_p95_c16")).toBe("e2e_p95_c#"));
});

describe("labels", () => {
  it("takes out what it knows and leaves the variant", () => {
    expect(readLabel("vllm-qwen3-8b on RTX 4090, c8, eager 2026-03-01")).toMatchObject({
      engine: "vLLM",
      model: "qwen3-8b",
      hardware: "RTX 4090",
      workload: { concurrency: 8 },
      variant: "eager",
    });
  });

  it("takes neither model from a comparison", () => expect(readLabel("Qwen3 8B vs Gemma3 4B").model).toBeUndefined());
});

describe("amounts", () => {
  it.each([
    ["1,503 MiB (37%)", { number: 1503, unit: "MiB" }],
    ["~45 t/s", { number: 45, unit: "tok/s" }],
    ["8k", { number: 8192 }],
    ["1m4.5s", { number: 64.5, unit: "s" }],
    ["8B", null],
    ["2026-03-01", null],
  ])("%s", (text, amount) => expect(amountIn(text, ".")).toEqual(amount));
});
