import { expect, test } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

async function setupsIn(...models) {
  const rows = models.map((model) => `| ${model} | 41.5 |\n`).join("");
  const report = `## Start\n\nGPU KV cache size: 120,000 tokens\n\n## Speed\n\n| Model | Decode tok/s |\n|---|---|\n${rows}`;
  return figuresOf(await readText(report)).map(({ metric, model, engine }) => [metric, model, engine]);
}

test("a server's start that a report of one setup quotes is that setup's", async () => {
  expect(await setupsIn("Qwen3-8B")).toEqual([
    ["kv_usable_tokens", "qwen3-8b", "vLLM"],
    ["decode_tps", "qwen3-8b", "vLLM"],
  ]);
});

test("a start that may be of several setups stays by itself", async () => {
  expect(await setupsIn("Qwen3-8B", "Qwen3-14B")).toEqual([
    ["kv_usable_tokens", null, "vLLM"],
    ["decode_tps", "qwen3-8b", null],
    ["decode_tps", "qwen3-14b", null],
  ]);
});

test("a start that prints no version keeps the one that the report states", async () => {
  const above = "Model: Qwen3-8B\nEngine: vLLM\nEngine version: 0.11.2\n\nGPU KV cache size: 120,000 tokens";
  const reading = await readText(`${above}\n\n| Users | Decode tok/s |\n|---|---|\n| 1 | 41.5 |\n`);
  expect(figuresOf(reading).map(({ engine_version }) => engine_version)).toEqual(["0.11.2", "0.11.2"]);
});
