import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const model = "qwen3:8b";

/** The chosen properties of each figure that the file itself gives. */
async function read(content, ...properties) {
  const figures = figuresOf(await readText(content, { formats: [] })).filter(({ basis }) => basis !== "derived");
  return figures.map((figure) => properties.map((property) => figure[property]));
}

const table = (...rows) =>
  [rows[0], rows[0].replace(/[^|]+/g, "---"), ...rows.slice(1)].map((row) => `| ${row} |`).join("\n");

describe("JSON", () => {
  it("inherits conditions from ancestors and side objects", async () => {
    const file = {
      meta: { model_info: { name: model }, gpus: [{ name: "RTX 4090" }] },
      config: { prompt_tokens: 512 },
      rows: [{ users: 2, ttft_ms: { p50: 80 } }],
    };
    expect(await read(file, "model", "hardware", "input_tokens", "concurrency", "value")).toEqual([
      ["qwen3-8b", "NVIDIA GeForce RTX 4090", 512, 2, 0.08],
    ]);
  });

  it("takes the workload and the metric from keys", async () => {
    const file = {
      model,
      pp512: { tps: 900.5, std: 2.5 },
      tg128: { tps: 40.5 },
      c8: { agg_tps: 250.5 },
      ttft_ms_8k: 1900,
    };
    expect(await read(file, "metric", "value", "input_tokens", "output_tokens", "concurrency")).toEqual([
      ["ttft_s", 1.9, 8192, null, 1],
      ["prefill_tps", 900.5, 512, null, 1],
      ["decode_tps", 40.5, null, 128, 1],
      ["output_tps", 250.5, null, null, 8],
    ]);
  });

  it("reads lists along an axis as points, and others as trials", async () => {
    const file = { model, concurrency: [1, 4], agg_tps: [40.5, 140.5], load_s_trials: [3, 4, 8] };
    expect(await read(file, "metric", "concurrency", "value")).toEqual([
      ["load_s", null, 4],
      ["output_tps", 1, 40.5],
      ["output_tps", 4, 140.5],
    ]);
  });

  it("applies a header line to the lines that follow it", async () => {
    const lines = [{ model }, { decode_tps: 40.5 }, { model: "gemma3:4b" }, { decode_tps: 80.5 }];
    expect(await read(lines.map((line) => JSON.stringify(line)).join("\n"), "model", "value")).toEqual([
      ["qwen3-8b", 40.5],
      ["gemma3-4b", 80.5],
    ]);
  });

  it("reads records that name their own metric", async () => {
    const file = {
      model,
      metrics: [
        { name: "ttft", value: 80, unit: "ms" },
        { name: "decode", value: 40.5, unit: "tok/s" },
      ],
    };
    expect(await read(file, "metric", "value")).toEqual([
      ["ttft_s", 0.08],
      ["decode_tps", 40.5],
    ]);
  });

  it("points each figure to its place", async () => {
    const [[source]] = await read({ by_model: { "org/qwen3-8b": { ttft_ms: { mean: 90, p50: 80 } } } }, "source");
    expect(source).toEqual({ at: "/by_model/org~1qwen3-8b/ttft_ms/p50", key: "p50", written: "80" });
  });
});

describe("tables", () => {
  it("reads units, deviations and ranges inside cells", async () => {
    const file = table(
      "Model | TTFT | Decode",
      `${model} | **850 ms** | 40.5 ± 0.3 tok/s`,
      "gemma3:4b | 1.2 s | 78–82 tok/s",
    );
    expect(await read(file, "value", "stats")).toEqual([
      [0.85, {}],
      [40.5, { sd: 0.3 }],
      [1.2, {}],
      [80, { min: 78, max: 82 }],
    ]);
  });

  it("splits a column of two statistics", async () => {
    expect(await read(table("Model | TTFT p50/p95 (ms)", `${model} | 80 / 140`), "stats")).toEqual([
      [{ p50: 0.08, p95: 0.14 }],
    ]);
  });

  it("reads a table whose metrics are rows and whose columns are setups", async () => {
    const file = table(
      "Metric | vLLM | Ollama | Speedup",
      "TTFT (ms) | 80 | 120 | 1.5",
      "Decode tok/s | 50.5 | 40.5 | 1.25",
    );
    expect(await read(file, "engine", "value")).toEqual([
      ["vLLM", 0.08],
      ["vLLM", 50.5],
      ["Ollama", 0.12],
      ["Ollama", 40.5],
    ]);
  });

  it("gathers the rows of a long table into points", async () => {
    const file = `model,users,measure,result\n${model},1,ttft_ms,80\n${model},1,decode_tps,40.5\n${model},4,ttft_ms,190`;
    expect(await read(file, "metric", "concurrency", "value")).toEqual([
      ["ttft_s", 1, 0.08],
      ["decode_tps", 1, 40.5],
      ["ttft_s", 4, 0.19],
    ]);
  });

  it("reads a speed whose phase each row names", async () => {
    expect(
      await read(
        `model,test,speed_tps\n${model},pp512,900.5\n${model},tg128,40.5`,
        "metric",
        "input_tokens",
        "output_tokens",
      ),
    ).toEqual([
      ["prefill_tps", 512, null],
      ["decode_tps", null, 128],
    ]);
  });

  it("takes the figure from the heading where columns are models", async () => {
    const file = `## Decode speed (tok/s)\n\n${table("GPU | Qwen3 8B | Gemma3 4B", "RTX 4090 | 120.5 | 190.5")}`;
    expect(await read(file, "metric", "model", "value")).toEqual([
      ["decode_tps", "qwen3-8b", 120.5],
      ["decode_tps", "gemma3-4b", 190.5],
    ]);
  });

  it("takes conditions from headings, statements and side tables", async () => {
    const file = [
      "# Weekend tests",
      "**Engine:** llama.cpp",
      "## Machine",
      table("Component | Details", "GPU | RTX 4090", "VRAM | 24 GB"),
      "## Qwen3 8B Q4_K_M",
      table("Prompt tokens | Decode tok/s", "512 | 120.5"),
      "## Gemma3 4B",
      table("Prompt tokens | Decode tok/s", "512 | 190.5"),
    ].join("\n\n");
    expect(await read(file, "model", "quant", "engine", "hardware", "value")).toEqual([
      ["qwen3-8b", "Q4_K_M", "llama.cpp", "NVIDIA GeForce RTX 4090", 120.5],
      ["gemma3-4b", null, "llama.cpp", "NVIDIA GeForce RTX 4090", 190.5],
    ]);
  });

  it("keeps like tables apart by their headings", async () => {
    const file = ["on", "off"]
      .map((state) => `## Flash attention ${state}\n\n${table("Model | Decode tok/s", `${model} | 40.5`)}`)
      .join("\n\n");
    expect(await read(file, "settings")).toEqual([
      [{ variant: "flash attention on" }],
      [{ variant: "flash attention off" }],
    ]);
  });
});
