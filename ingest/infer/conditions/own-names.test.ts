import { describe, expect, it } from "vitest";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";
const decode_tps = 30.5;

async function firm(content, key) {
  return firmFiguresOf(await readText(content), "decode_tps").map((figure) => figure[key]);
}

function rows(key, values, shared = { model }) {
  return values.map((value, at) => ({ ...shared, [key]: value, decode_tps: decode_tps + at }));
}

describe("a record's own name", () => {
  it("outranks the engine and the machine that the file names above it", async () => {
    const engines = { model, engine: "vLLM", results: rows("config", ["vllm stock", "sglang stock"], {}) };
    expect(await firm(engines, "engine")).toEqual(["vLLM", "SGLang"]);
    const results = { "RTX 4090": [{ decode_tps }], "RTX 3090": [{ decode_tps: 25.5 }] };
    expect(await firm({ model, description: "Written on an RTX 4090", results }, "hardware")).toEqual([
      "NVIDIA GeForce RTX 4090",
      "NVIDIA GeForce RTX 3090",
    ]);
  });

  it("outranks the file's quant, unless it may be the type of a cache", async () => {
    const results = rows("config", ["GPTQ", "q8_0", "plain loop"], {});
    expect(await firm({ model, quant: "F16", results }, "quant")).toEqual(["GPTQ", "F16", "F16"]);
  });

  it("may be a method that is a quant", async () => {
    expect(await firm({ model, method: "awq_int4", decode_tps }, "quant")).toEqual(["AWQ-INT4"]);
  });

  it("spells out the quant that its model's name cuts short", async () => {
    expect(await firm({ model: "Qwen3 8B Q6", label: "Q6_K", decode_tps }, "quant")).toEqual(["Q6_K"]);
  });

  it.each(["qwen3:8b (Dense Q4)", "qwen3:8b（预量化）"])("leaves out the remark in %s", async (name) => {
    expect(await firm({ model: name, decode_tps }, "model")).toEqual(["qwen3-8b"]);
  });

  it("is not that of its drafter", async () => {
    const drafts = ["0.6B", "1.7B"].map((size, at) => ({ file: `Qwen3-${size}-Q8_0.gguf`, decode_tps: 40.5 + at }));
    const found = figuresOf(await readText({ target_file: "Qwen3-32B-Q4_K_M.gguf", drafts }), "decode_tps");
    expect(found).toMatchObject(Array(2).fill({ model: "qwen3-32b", quant: "Q4_K_M" }));
    expect(found[0].settings).not.toEqual(found[1].settings);
  });

  it.each([
    ["a cache's type", { kv_cache: "fp8" }],
    ["a head's type", { head: { dtype: "bf16" } }],
    ["the type of some data", { data: { type: "object" } }],
  ])("takes no quant from %s", async (_, fields) => {
    expect(await firm({ model, ...fields, decode_tps }, "quant")).toEqual([null]);
  });

  it.each([{ model: "mock-model" }, { model, evidence_type: "simulated" }])(
    "marks %j as not measured",
    async (names) => {
      const [warnings] = await firm({ ...names, decode_tps }, "warnings");
      expect(warnings).toMatchObject([{ code: "not-measured" }]);
    },
  );
});

describe("a setting", () => {
  it.each([
    ["system", ["baseline", "tuned"]],
    ["decoder", ["target_only", "lookahead"]],
    ["technique", ["paged", "ring"]],
    ["keep_ratio", [0.25, 0.5]],
  ])("is found in %s", async (key, values) => {
    const found = figuresOf(await readText(rows(key, values)), "decode_tps");
    expect(found.map(({ settings }) => settings)).toEqual(values.map((value) => ({ [key]: String(value) })));
  });

  it("is found in a column of runs of which only some are numbered", async () => {
    const found = figuresOf(
      await readText(`model,run,decode_tps\n${model},full,5.8\n${model},w4,20.6\n${model},w8,11.2`),
    );
    expect(found.map(({ settings }) => settings.run)).toEqual(["full", "w4", "w8"]);
  });

  it("is a column's title", async () => {
    expect(await firm(`Metric,builtin,custom\nDecode tok/s,30.5,29.5\nTTFT (ms),90,95`, "settings")).toEqual([
      { variant: "builtin" },
      { variant: "custom" },
    ]);
  });

  it("holds no load, so that a curve forms", async () => {
    const levels = [4, 16].map((concurrency) => ({
      model,
      config_id: `tuned_c${concurrency}`,
      concurrency,
      decode_tps,
    }));
    expect(await firm(levels, "settings")).toEqual([{ config_id: "tuned" }, { config_id: "tuned" }]);
  });

  it("is no label of trials that are partly numbered and partly named for their topic", async () => {
    const labels = ["w1", "w2", "w3", "narr1", "narr2", "narr3", "code1", "code2"];
    expect(await firm(rows("label", labels), "settings")).toEqual(labels.map(() => ({})));
  });

  it("is no tally of drafted tokens", async () => {
    expect(await firm({ model, num_draft_tokens: 328_500, decode_tps }, "settings")).toEqual([{}]);
  });
});
