import { describe, expect, it } from "vitest";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";

/** The distinct settings of a file's figures, and whether any figure is a guess. */
async function setupsIn(content) {
  const figures = figuresOf(await readText(content, { formats: [] }));
  const settings = [...new Set(figures.map((figure) => JSON.stringify(figure.settings)))].map((own) => JSON.parse(own));
  return { settings, isGuess: figures.some(({ evidence }) => evidence === "guessed") };
}

async function firm(content, metric, key = "value") {
  return firmFiguresOf(await readText(content, { formats: [] }), metric).map((figure) => figure[key]);
}

describe("records of one setup", () => {
  const tasks = Array.from({ length: 14 }, (_, at) => `zork${"abcdefghijklmn"[at]}x`);

  it.each([
    [
      "a count that moves the figures of one model only",
      ["qwen3:4b", "qwen3:8b", "qwen3:14b"].flatMap((name, at) =>
        [1, 2].map((page_faults) => ({
          model: name,
          prefill_tps: at + page_faults === 1 ? 300.5 : 900.5,
          page_faults,
        })),
      ),
    ],
    ["counts that lie close together", [52, 64, 55, 47, 61].map((proposed) => ({ model, proposed, decode_tps: 30.5 }))],
    ["the answers of a quiz", [2, 0].map((gold) => ({ model, gold, correct: true, decode_tps: 30.5 }))],
    ["a name for each of many tests", tasks.map((name) => ({ model, name, decode_tps: 30.5 }))],
    ["the workload", `model,workload,ttft_ms\n${model},standard,50.5\n${model},prefix_heavy,52.5`],
    ["the picture that was sent", ["cat.png", "dog.png"].map((sent) => ({ model, sent, decode_tps: 30.5 }))],
    [
      "a graded task",
      `Model: ${model}\nPASS zork  decode=30.5 tok/s\nPASS quux  decode=31.5 tok/s\nPASS blip  decode=29.5 tok/s`,
    ],
  ])("may differ in %s", async (_, content) => {
    expect(await setupsIn(content)).toEqual({ settings: [{}], isGuess: false });
  });
});

describe("records of several setups", () => {
  it("are named by the coarsest field that tells them apart", async () => {
    const rows = ["baseline", "tuned"].flatMap((label) =>
      ["even", "skewed"].map((workload) => ({
        model,
        cell: `${label}_${workload}`,
        label,
        workload,
        decode_tps: 30.5,
      })),
    );
    expect(await setupsIn(rows)).toEqual({ settings: [{ variant: "baseline" }, { variant: "tuned" }], isGuess: false });
  });

  it.each([
    ["a word and a number", { model, iq2: { decode_tps: 30.5 }, iq3: { decode_tps: 28.5 } }],
    [
      "names beside a count of right answers",
      { model, zeta: { correct: 22, decode_tps: 30.5 }, omega: { correct: 25, decode_tps: 28.5 } },
    ],
  ])("are kept apart as guesses if only %s differ", async (_, content) => {
    const { settings, isGuess } = await setupsIn(content);
    expect([settings.length, isGuess]).toEqual([2, true]);
  });

  it("leave no firm summary while that is in doubt", async () => {
    const rows = [30, 80].map((fan_curve) => ({ fan_curve, decode_tps: 30.5 + fan_curve / 40 }));
    expect(await firm({ model, mean_decode_tps: 31.9, rows }, "decode_tps")).toEqual([]);
  });

  it("may differ only in their platform", async () => {
    const file = `platform,model,decode_tps\nlocal,${model},30.5\ncloud,${model},90.5`;
    expect(await firm(file, "decode_tps", "hardware")).toEqual(["local", "cloud"]);
  });

  it("may share a row, where one has a prefix on both phases", async () => {
    const file = { model, prefill_tps: 900.5, decode_tps: 30.5, tq_prefill_tps: 880.5, tq_decode_tps: 28.5 };
    expect(await firm(file, "decode_tps", "settings")).toEqual([{}, { variant: "tq" }]);
  });

  it("do not include their difference", async () => {
    const part = (ttft_ms) => ({ ttft_ms, itl_ms: 20.5 });
    const file = { model, baseline: part(90.5), optimized: part(80.5), delta_pct: part(11.5) };
    expect(await firm(file, "ttft_s")).toEqual([0.0905, 0.0805]);
  });

  it("keep a version that differs between them", async () => {
    const rows = ["0.9.1", "0.10.5"].map((rapid_mlx_version) => ({ model, rapid_mlx_version, decode_tps: 30.5 }));
    expect(await firm(rows, "decode_tps", "engine_version")).toEqual(["0.9.1", "0.10.5"]);
  });
});

describe("a model's quant", () => {
  it("is that of its name, whatever a title says", async () => {
    const file = { label: "Q4_0 tests", rows: [{ model: "Qwen3-8B-Q8_0.gguf", decode_tps: 30.5 }] };
    expect(await firm(file, "decode_tps", "quant")).toEqual(["Q8_0"]);
  });

  it.each([
    ["the bits of a cache", { model, experiment: "kv compression", bits: 4, decode_tps: 30.5 }],
    ["a pair of cache types", { model, config: "q8_0/q8_0", decode_tps: 30.5 }],
  ])("is not %s", async (_, content) => {
    expect(await firm(content, "decode_tps", "quant")).toEqual([null]);
  });
});
