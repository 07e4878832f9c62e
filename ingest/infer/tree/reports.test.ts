import { describe, expect, it } from "vitest";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";

function table(...rows) {
  const [header, ...rest] = rows.map((row) => `| ${row.replaceAll(",", " | ")} |`);
  return [header, `|${"-|".repeat(rows[0].split(",").length)}`, ...rest].join("\n");
}

async function shown(parts, metric, ...keys) {
  const figures = firmFiguresOf(await readText(parts.join("\n\n")), metric);
  return figures.map((figure) => keys.map((key) => figure[key]));
}

describe("a title that names a figure", () => {
  it("leaves a column of lengths what it is", async () => {
    const report = ["## Prefill throughput", table("Prompt,Mean", "128,410.5", "512,620.5")];
    expect(await shown(report, "prefill_tps", "input_tokens", "value")).toEqual([
      [128, 410.5],
      [512, 620.5],
    ]);
  });

  it("makes no figures of the rows' numbers, and setups of the other columns", async () => {
    const report = ["## TTFT (ms)", table("#,eager,compiled", "1,510.5,470.5", "2,652.5,601.5", "3,733.5,715.5")];
    const figures = await shown(report, "ttft_s", "value", "settings");
    expect(figures).toHaveLength(6);
    expect([figures[0], figures[3]]).toEqual([
      [0.5105, { variant: "eager" }],
      [0.4705, { variant: "compiled" }],
    ]);
  });

  it("says what numbered columns are levels of", async () => {
    const report = ["## Qwen3-8B Q8_0: decode tok/s vs context depth", table("Config,0,8K", "stock,61.5,44.5")];
    expect(await shown(report, "decode_tps", "depth_tokens", "quant")).toEqual([
      [0, "Q8_0"],
      [8192, "Q8_0"],
    ]);
  });

  it("may name the TTFT as the prefill's latency", async () => {
    const report = ["## Prefill latency (TTFT)", table("Input length,vLLM,SGLang", "512,133 ms,148 ms")];
    expect(await shown(report, "ttft_s", "engine", "value")).toEqual([
      ["vLLM", 0.133],
      ["SGLang", 0.148],
    ]);
  });
});

describe("a title that only sounds like one", () => {
  it.each([
    ["## Chunked prefill", table("Concurrency,Throughput tok/s", "8,261.5", "32,641.5"), "output_tps"],
    ["## Power caps", table("Power cap,c=1 agg,c=4 agg", "250W,61.5,190.5"), "output_tps"],
    ["## The cost of a grammar", table("arm,TTFT (ms)", "plain,271.5", "grammar,284.5"), "ttft_s"],
  ])("%s", async (title, rows, metric) => {
    expect(await shown(["Model: Qwen3-8B", title, rows], metric, "value")).toHaveLength(2);
  });
});

describe("a table's names", () => {
  it.each([
    [
      "one figure under two lengths",
      ["## Decode (tok/s)", table("Model,pp2048/tg256", "Qwen3-8B,61.5")],
      { input_tokens: 2048 },
    ],
    [
      "a length in a speed's name",
      [table("Model,Prompt (2048) tok/s", "Qwen3-8B,1780.5")],
      { metric: "prefill_tps", input_tokens: 2048 },
    ],
    [
      "quants under Model",
      ["# Qwen3-8B", table("Model,Decode tok/s", "Q8_0,39.5")],
      { model: "qwen3-8b", quant: "Q8_0" },
    ],
    ["a quant in a variant", [table("Variant,Decode tok/s", "FP8 on two nodes,39.5")], { quant: "FP8" }],
    [
      "the kind of test beside a unit",
      [table("test_type,median,unit", "ttft,76.5,ms")],
      { metric: "ttft_s", value: 0.0765 },
    ],
  ])("%s", async (_, report, figure) => {
    expect(firmFiguresOf(await readText(report.join("\n\n")))[0]).toMatchObject(figure);
  });

  it("one cell that seems to name two models leaves the column one of models", async () => {
    const report = [table("Model,Decode tok/s", "Qwen3 8B,40.5", "Gemma 3 12B,30.5", "Hermes Llama 70B,6.5")];
    expect(new Set((await shown(report, "decode_tps", "model")).flat()).size).toBe(3);
  });

  it("a dash stands for the model above it", async () => {
    const report = [table("Model,Users,Decode tok/s per user", "Qwen3-8B,1,40.5", "-,4,30.5", "-,8,20.5")];
    expect((await shown(report, "decode_tps", "model")).flat()).toEqual(["qwen3-8b", "qwen3-8b", "qwen3-8b"]);
  });
});

describe("the parts of a file that are about one setup", () => {
  const setupsIn = async (content) =>
    new Set(
      figuresOf(await readText(content)).map(({ model, hardware, settings }) =>
        JSON.stringify([model, hardware, settings]),
      ),
    ).size;

  it("a heading that repeats a config is that config", async () => {
    const summary = table("Config,Decode tok/s", "alpha,40.5", "beta,30.5");
    const details = ["alpha", "beta"].map((name, at) => `### ${name}\n\n${table("Users,TTFT (ms)", `1,9${at}.5`)}`);
    const figures = await shown([summary, ...details], "ttft_s", "settings");
    expect(figures.flat()).toEqual([{ config: "alpha" }, { config: "beta" }]);
  });

  const trials = [40.4, 41.6, 39.9].map((decode_tps) => ({ draft_len: 5, decode_tps }));
  it.each([
    ["a summary joins the trials that it agrees with", 40.6, 1],
    ["figures that disagree stay apart", 22.7, 2],
  ])("%s", async (_, decode_tps_mean, setups) => {
    expect(await setupsIn({ model: "gemma3:12b", trials, summary: { decode_tps_mean } })).toBe(setups);
  });

  it("a banner between two rounds of one table parts them", async () => {
    const round = (title, speed) =>
      `=== ${title} ===\nusers | decode tok/s per user\n------+-----\n1 | ${speed}\n4 | 2${speed % 10}`;
    expect(await setupsIn(`${round("mtp off", 41.5)}\n${round("mtp on", 62.5)}\n`)).toBe(2);
  });
});

describe("what one part of a report does not say of another", () => {
  const CARD = ["## On the card", table("GPU,Engine,Decode tok/s", "RTX 4090,vLLM,141.3")];

  it.each([
    ["a slower table", table("Threads,tg t/s", "8,9.4")],
    ["a table of other figures", table("Prompt tokens,Prefill tok/s", "512,92.4")],
    ["a figure that is the same by chance", table("Threads,tg t/s", "8,141.34")],
  ])("%s keeps its own hardware", async (_, rows) => {
    const figures = figuresOf(await readText(["Model: Qwen3-8B", ...CARD, "## Elsewhere", rows].join("\n\n")));
    expect(figures.at(-1)).toMatchObject({ hardware: null, engine: null });
  });

  it("a title's fixed length is not what its columns are", async () => {
    const report = ["## Decode tok/s by threads at context 4096", table("Model,16,32", "Qwen3-8B,9.5,14.5")];
    expect(await shown(report, "decode_tps", "input_tokens")).toEqual([]);
  });

  it.each(["draft Q4_K_M", "ctk q4_0", "no vLLM"])("the config %s names no quant or engine", async (config) => {
    const report = [table("Model,Config,Decode tok/s", `Qwen3-8B,${config},39.5`)];
    expect(await shown(report, "decode_tps", "quant", "engine")).toEqual([[null, null]]);
  });

  it.each([
    ["threads", [56, 112, 144]],
    ["cpu_moe_layers", [12, 18, 36]],
  ])("a sweep of %s is a setup for each value", async (name, values) => {
    const rows = values.map((value, at) => `Qwen3-8B,${value},1${at}.5`);
    expect(await shown([table(`Model,${name},Decode tok/s`, ...rows)], "decode_tps", "settings")).toEqual(
      values.map((value) => [{ [name]: String(value) }]),
    );
  });
});

describe("a report's table", () => {
  it("takes its model's family from the title, and the size from the row", async () => {
    const report = ["# Qwen3", table("Size,Decode tok/s", "8B,61.5", "32B,18.5")];
    expect(await shown(report, "decode_tps", "model", "value")).toEqual([
      ["qwen3-8b", 61.5],
      ["qwen3-32b", 18.5],
    ]);
  });

  it("gives a bare percentile to the time before it", async () => {
    expect(await shown([table("Model,p50 TTFT,p90", "Qwen3-8B,120 ms,1.5 s")], "ttft_s", "stats")).toEqual([
      [{ p50: 0.12, p90: 1.5 }],
    ]);
  });

  it("keeps the times of a base and a tuned server apart", async () => {
    const report = [table("Model,Output tokens,Latency s (Base),Latency s (Tuned)", "Qwen3-8B,256,5.5,4.5")];
    expect(await shown(report, "e2e_s", "value", "settings")).toEqual([
      [5.5, { variant: "base" }],
      [4.5, { variant: "tuned" }],
    ]);
  });

  it.each([
    ["128→256", 128, 256],
    ["pin512 pout64", 512, 64],
    ["4K/4K (input 700)", 700, 4096],
  ])("reads the lengths in %s", async (label, input, output) => {
    const report = [table("Scenario,Decode tok/s", `${label},61.5`)];
    expect(await shown(report, "decode_tps", "input_tokens", "output_tokens")).toEqual([[input, output]]);
  });

  it("may be in Korean", async () => {
    const report = [table("모델,동시 요청,첫 토큰 (ms)", "Qwen3-8B,4,120.5")];
    expect(await shown(report, "ttft_s", "model", "concurrency", "value")).toEqual([["qwen3-8b", 4, 0.1205]]);
  });

  it("may leave out the last pipe of its lines", async () => {
    const lines = [
      "| Model | Decode tok/s",
      "|---|---|",
      "| Qwen3-8B | 61.5",
      "| Qwen3-32B | 18.5",
      "",
      "Measured twice.",
    ];
    expect(await shown([lines.join("\n")], "decode_tps", "value")).toEqual([[61.5], [18.5]]);
  });

  it("may part its rows with a second rule", async () => {
    const text = `${table("Model,Decode tok/s", "Qwen3-8B,61.5")}\n|---|---|\n| Qwen3-32B | 18.5 |`;
    expect(await shown([text], "decode_tps", "value")).toEqual([[61.5], [18.5]]);
  });
});
