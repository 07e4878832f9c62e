import { describe, expect, test } from "vitest";
import type { Reading } from "@/lib/results/reading";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";
import { NoResultError } from "./read-error";

const read = (...lines: string[]): Promise<Reading> => readText(`${lines.join("\n")}\n`);

/** The figures that are no guess, each as its metric, its value and some of its conditions. */
function firm(reading: Reading, ...conditions: string[]): unknown[][] {
  return firmFiguresOf(reading).map((figure) => ["metric", "value", ...conditions].map((name) => figure[name]));
}

function warningsOf({ warnings }: Reading): string[] {
  return warnings.map(({ code, source }) => `${code} ${source?.at}`);
}

describe("a log", () => {
  test("of repeated blocks gives each its own load, and all of them the lines at the top", async () => {
    const reading = await read(
      "Model: Qwen3-8B",
      "Prompt tokens: 512",
      "",
      "Concurrency: 1",
      "TTFT: 125 ms",
      "Decode speed per user: 61.4 tok/s",
      "",
      "Concurrency: 8",
      "TTFT: 1.9 s",
      "Decode speed per user: 27.9 tok/s",
    );
    expect(firm(reading, "model", "concurrency", "input_tokens")).toEqual([
      ["ttft_s", 0.125, "qwen3-8b", 1, 512],
      ["decode_tps", 61.4, "qwen3-8b", 1, 512],
      ["ttft_s", 1.9, "qwen3-8b", 8, 512],
      ["decode_tps", 27.9, "qwen3-8b", 8, 512],
    ]);
    expect(figuresOf(reading)[2].source).toEqual({ at: "line 9, column 7", key: "TTFT", written: "1.9 s" });
  });

  test("of key=value lines gives a record for each line", async () => {
    const reading = await read(
      "model=Qwen3-8B prompt_tokens=512 decode_tps=61.4",
      "model=Qwen3-8B prompt_tokens=4096 decode_tps=55.8",
      "model=gemma3:12b prompt_tokens=512 decode_tps=44.1",
    );
    expect(firm(reading, "model_name", "input_tokens")).toEqual([
      ["decode_tps", 61.4, "Qwen3-8B", 512],
      ["decode_tps", 55.8, "Qwen3-8B", 4096],
      ["decode_tps", 44.1, "gemma3:12b", 512],
    ]);
  });

  test("takes models from its banners, and keeps a warm-up apart from the runs", async () => {
    const reading = await read(
      "=== Qwen3-8B ===",
      "Warmup: decode 20.5 tok/s",
      "Run 1: decode 61.4 tok/s",
      "Run 2: decode 60.8 tok/s",
      "=== gemma3:12b ===",
      "Run 1: decode 44.1 tok/s",
    );
    expect(firm(reading, "model_name", "phase")).toEqual([
      ["decode_tps", 20.5, "Qwen3-8B", "cold"],
      ["decode_tps", 61.4, "Qwen3-8B", "warm"],
      ["decode_tps", 60.8, "Qwen3-8B", "warm"],
      ["decode_tps", 44.1, "gemma3:12b", "warm"],
    ]);
  });

  test.each([
    ["a statistic", (time: number) => [`median ttft_ms=${time}`], "ttft_s"],
    ["a statistic after a gap", (time: number) => ["", `median ttft_ms=${time}`], "ttft_s"],
    ["another figure", (time: number) => [`tpot_ms=${time}`], "tpot_s"],
  ])("gives %s the load of the runs above it", async (_, summary, metric) => {
    const runs = (users: number): string[] =>
      [1, 2].map((run) => `users=${users} run=${run} ttft_ms=${users}${run}0.5`);
    const reading = await read("Model: Qwen3-8B", ...runs(4), ...summary(125), "", ...runs(8), ...summary(250));
    expect(firm(reading, "concurrency")).toEqual(
      expect.arrayContaining([
        [metric, 0.125, 4],
        [metric, 0.25, 8],
      ]),
    );
  });

  test("joins the lines of a prompt and its reply", async () => {
    const reading = await read(
      "Prompt: 512 tokens, 901.5 tok/s",
      "Decode: 128 tokens, 61.4 tok/s",
      "",
      "Prompt: 4096 tokens, 801.5 tok/s",
      "Decode: 128 tokens, 55.8 tok/s",
    );
    expect(firm(reading, "input_tokens")).toEqual([
      ["prefill_tps", 901.5, 512],
      ["decode_tps", 61.4, 512],
      ["prefill_tps", 801.5, 4096],
      ["decode_tps", 55.8, 4096],
    ]);
  });

  test("may name a model where a key would stand", async () => {
    expect(firm(await read("qwen3:8b: 61.4 tok/s decode", "gemma3:12b: 44.1 tok/s decode"), "model")).toEqual([
      ["decode_tps", 61.4, "qwen3-8b"],
      ["decode_tps", 44.1, "gemma3-12b"],
    ]);
  });

  test("is not split by the lines of a reply that look like titles", async () => {
    const reply = (title: string): string[] => ["Response:", title, "It saves memory.", "It is faster.", ""];
    const run = (speed: number, title: string): string[] => [
      "Model: Qwen3-8B",
      ...reply(title),
      `Decode: ${speed} tok/s`,
    ];
    const reading = await read(...run(61.4, "Flash attention on:"), ...run(60.8, "Prefix caching off:"));
    expect(firm(reading, "model", "settings")).toEqual([
      ["decode_tps", 61.4, "qwen3-8b", {}],
      ["decode_tps", 60.8, "qwen3-8b", {}],
    ]);
  });

  test.each([
    ["set in under its name", ["TTFT (ms):", "  mean: 250", "  p50: 125", "  p99: 512.5"]],
    ["after it in one line", ["TTFT: mean 250 ms, p50 125 ms, p99 512.5 ms"]],
  ])("joins a figure's statistics %s", async (_, lines) => {
    expect(firm(await read("Model: Qwen3-8B", ...lines), "stats")).toEqual([
      ["ttft_s", 0.125, { mean: 0.25, p50: 0.125, p99: 0.5125 }],
    ]);
  });

  test("does not name a speed after the statistic before it", async () => {
    const lines = ["Model: Qwen3-8B", "Concurrency: 8", "TTFT p50=400.5ms | E2E p99=2500.5ms | tok/s=210.5"];
    expect(firm(await read(...lines)).map(([metric]) => metric)).not.toContain("e2e_tps");
    expect(firm(await read("Model: Qwen3-8B", "E2E: 2.5 s, 50.5 tok/s"))).toContainEqual(["e2e_tps", 50.5]);
  });

  test.each([
    ["a logger's prefix", "2026-03-01 10:00:01,120 - bench - INFO - "],
    ["a time in brackets", "[10:00:01] "],
    ["a bullet", "  - "],
    ["a picture", "🚀 "],
  ])("may begin its lines with %s", async (_, prefix) => {
    const lines = ["Model: Qwen3-8B", "TTFT: 125 ms", "Decode: 61.4 tok/s"].map((line) => prefix + line);
    expect(firm(await read(...lines), "model")).toEqual([
      ["ttft_s", 0.125, "qwen3-8b"],
      ["decode_tps", 61.4, "qwen3-8b"],
    ]);
  });

  test.each([
    ["Chinese", ["模型：Qwen3-8B", "首字延迟：125 毫秒", "解码速度：61.4 tokens/s"]],
    ["German", ["Modell: Qwen3-8B", "Zeit bis zum ersten Token: 125,0 ms", "Generierung: 61,4 Tokens/s"]],
  ])("may be in %s", async (_, lines) => {
    expect(firm(await read(...lines), "model")).toEqual([
      ["ttft_s", 0.125, "qwen3-8b"],
      ["decode_tps", 61.4, "qwen3-8b"],
    ]);
  });

  test.each([
    ["1,234.5 ms", 1.2345],
    ["1.234,5 ms", 1.2345],
    ["1 234,5 ms", 1.2345],
    ["1\u202f234,5\u00a0ms", 1.2345],
    ["1'234.5 ms", 1.2345],
    ["1.5e3\tms", 1.5],
    ["1 min 5 s", 65],
    ["1m5.5s", 65.5],
  ])("may write a time as %s", async (time, seconds) => {
    const reading = await read("Model: Qwen3-8B", `TTFT: ${time}`, "Decode: 61 tok/s");
    expect(firm(reading)).toEqual([
      ["ttft_s", seconds],
      ["decode_tps", 61],
    ]);
  });

  test.each(["> 500 ms", "<1 ms", "-1 ms", "−5 ms", "nan ms"])("has no figure in %s", async (time) => {
    const reading = await read("Model: Qwen3-8B", `TTFT: ${time}`, "Decode: 61 tok/s");
    expect(figuresOf(reading).map(({ metric }) => metric)).toEqual(["decode_tps"]);
  });

  test("with decimal commas is no CSV", async () => {
    expect(firm(await read("TTFT: 125,0\u00a0ms", "Generierung: 61,4 Tokens/s"))).toEqual([
      ["ttft_s", 0.125],
      ["decode_tps", 61.4],
    ]);
  });

  test("takes no figure from a model's reply or an engine's messages", async () => {
    const reading = await read(
      "Model: Qwen3-8B",
      "A good card can reach about 150 tok/s, and that is enough for a chat.",
      "INFO 03-01 10:00:01 [loggers.py:111] Avg generation throughput: 12.3 tokens/s",
      "Decode: 61.4 tok/s",
    );
    expect(figuresOf(reading).map(({ value }) => value)).toEqual([61.4]);
  });
});

describe("what was left out", () => {
  const TABLE = ["| model | decode tok/s |", "|---|---|", "| Qwen3-8B | 61.4 |"];

  test("a run that failed among others is a failed run", async () => {
    const { runs } = await read("=== Qwen3-8B ===", "Run 1: decode 61.4 tok/s", "Run 2: FAILED (timeout)");
    expect(runs).toMatchObject([
      { model: "qwen3-8b", status: "ok" },
      { model: "qwen3-8b", status: "failed", reason: "FAILED (timeout)" },
    ]);
  });

  test.each([
    ["Error: CUDA out of memory", ["cut-off line 4"]],
    ["skipped", []],
  ])("a part of a log that only says %s is a warning", async (line, ending) => {
    const reading = await read("=== Qwen3-8B ===", "Decode: 61.4 tok/s", "=== gemma3:12b ===", line);
    expect(warningsOf(reading)).toEqual(["no-figures line 4", ...ending]);
  });

  test("a failure beside a table is a warning", async () => {
    const reading = await read(...TABLE, "", "gemma3:27b ran out of memory", "gemma3:12b was skipped");
    expect(warningsOf(reading)).toEqual(["failure-in-text line 5", "cut-off line 5"]);
    expect(reading.warnings[0]?.message).toMatch(/^Line 5 \(the first of 2\) says that something failed/);
  });

  test.each(["0 failed", "failed: 0", "error: none"])("%s is no failure", async (line) => {
    expect(warningsOf(await read(...TABLE, "", line))).toEqual([]);
  });

  test("trials listed beside their summary are read with it", async () => {
    const runs = [1, 2].map((run) => `run ${run}: decode 6${run}.2 tok/s`);
    const figures = figuresOf(await read(...runs, "", ...TABLE));
    expect(figures.map(({ model, value }) => `${model} ${value}`)).toEqual(
      [61.2, 62.2, 61.4].map((value) => `qwen3-8b ${value}`),
    );
  });

  test.each([
    ["that disagree with it", TABLE],
    ["that lack its load", ["| model | users | aggregate tok/s |", "|---|---|---|", "| Qwen3-8B | 4 | 61.4 |"]],
  ])("speeds beside a table %s are left out", async (_, table) => {
    const reading = await read("Model: Qwen3-8B", "run 1: decode 15.2 tok/s", "run 2: decode 15.6 tok/s", "", ...table);
    expect(figuresOf(reading).map(({ value }) => value)).toEqual([61.4]);
  });

  test("speeds of other setups beside a table are a warning, and no figures", async () => {
    const runs = [1, 2, 3, 4, 5].map((run) => `Qwen3-${run}4B: decode 6${run}.2 tok/s`);
    const reading = await read(...runs, "", ...TABLE);
    expect(figuresOf(reading).map(({ value }) => value)).toEqual([61.4]);
    expect(warningsOf(reading)).toEqual(["text-figures line 1"]);
  });

  test("the last test of a log does not lend its load to the table that sums them all up", async () => {
    const tests = ["concurrency: 2", "Decode: 70.1 tok/s", "", "concurrency: 8", "Decode: 52.7 tok/s", ""];
    expect(figuresOf(await read(...tests, ...TABLE))).toMatchObject([{ value: 61.4, concurrency_assumed: true }]);
  });
});

test.each([
  [
    "a write-up",
    "# Notes on my new card",
    "",
    "I tried Qwen3-8B on the RTX 4090 and it reaches about 61.4 tok/s with a short prompt.",
    "The time to first token was 120 ms, which is better than I had hoped for.",
  ],
  ["a message", "Hi, my old laptop gets 7.5 tok/s with Qwen3-8B. Is that normal?"],
  [
    "a Python script",
    "import time",
    "from openai import OpenAI",
    "baseline_decode_tps = 61.4",
    "def run(model):",
    '    print(f"TTFT: {ttft:.1f} ms")',
  ],
  ["a shell script", "#!/bin/sh", "MODEL=Qwen3-8B", "TIMEOUT=30.5", 'echo "decode: $TPS tok/s"'],
  ["TypeScript", 'import { run } from "./run";', "const ttft_ms = 121.5;", "const decode_tps = 61.4;"],
  ["a configuration", "model: Qwen3-8B", "limits:", "  max_ttft_ms: 200", "  timeout_s: 0.5"],
  [
    "a server's log",
    "INFO:     Application startup complete.",
    "INFO 03-01 10:00:01 [loggers.py:111] Avg prompt throughput: 901.2 tokens/s, Avg generation throughput: 61.4 tokens/s",
  ],
  ["a download", "model.gguf: 45%|████      | 2.1G/4.7G [00:21<00:26, 98.5MB/s]", "time: 47.3 s"],
])("%s is no result", async (_, ...lines) => {
  await expect(read(...lines)).rejects.toThrow(NoResultError);
});

test("a text of numbers that are no known figures still lists its fields for a mapping", async () => {
  const { fields } = await readText("zip: 61.4\nzap: 12.5\n", { listFields: true });
  expect(fields.map(({ path }) => path)).toEqual(["zip:", "zap:"]);
});

describe("a large log", () => {
  const HEAD = ["Model: Qwen3-8B", "Decode: 61.4 tok/s"];

  test.each(["decode_tps=1.5 ", " ", "1", "a: ", "("])("passes over a line of 5 MB of %j", async (piece) => {
    const reading = await read(...HEAD, `x${piece.repeat(5_000_000 / piece.length)}x`);
    expect(firm(reading)).toEqual([["decode_tps", 61.4]]);
  });

  test("passes over long lines of numbers that have no names", async () => {
    const reading = await read(...HEAD, ...Array(5000).fill(`x ${"| 1 ".repeat(240)}`));
    expect(firm(reading)).toEqual([["decode_tps", 61.4]]);
  });

  test("is refused by a sample if its lines hold too many figures", async () => {
    const line = "model=Qwen3-8B ttft_ms=121.5 decode_tps=61.4 prefill_tps=901.5 tpot_ms=16.3\n";
    await expect(readText(line.repeat(200_000))).rejects.toThrow(/500,000 measurements: a sample points to about 800/);
  });
});

test.each([
  ["steady decode 10.9 tok/s", [{ metric: "decode_tps", value: 10.9 }]],
  ["ok decode_tps=80.8 err=", [{ metric: "decode_tps", value: 80.8 }]],
  ["long job: 300 tok, decode 24.2 tok/s", [{ output_tokens: 300, value: 24.2 }]],
  [
    "Decode: vLLM 133.5 tok/s | SGLang 168.5 tok/s",
    [
      { engine: "vLLM", value: 133.5 },
      { engine: "SGLang", value: 168.5 },
    ],
  ],
  ["=== Qwen3-8B (dur=60s, conc=4) ===\nTTFT: 95.5 ms", [{ concurrency: 4, settings: {}, value: 0.0955 }]],
])("the line %s", async (line, figures) => {
  expect(figuresOf(await read("Model: Qwen3-8B", line))).toMatchObject(figures);
});

describe("a line of a log", () => {
  test("may go from its label straight on to its keys", async () => {
    const reading = await read("Model: Qwen3-8B", "prose c4 agg 140.5 tok/s", "prose c8 agg 220.5 tok/s");
    expect(firm(reading, "concurrency")).toEqual([
      ["output_tps", 140.5, 4],
      ["output_tps", 220.5, 8],
    ]);
  });

  test("gives the time after a phase's tokens to that phase", async () => {
    const reading = await read("Model: Qwen3-8B", "Run 1: eval 200 tokens in 4.0 s, 50.0 tok/s");
    expect(firm(reading, "output_tokens")).toEqual([["decode_tps", 50, 200]]);
  });

  test("takes no load from a `-c` flag of the size of a context", async () => {
    const reading = await read("Model: Qwen3-8B", "server -c 4096 -n 128, decode 61.5 tok/s");
    expect(firm(reading, "concurrency")).toEqual([["decode_tps", 61.5, 1]]);
  });

  test("is no row of the CSV above it for having as many commas", async () => {
    const reading = await read(
      "model,decode_tps",
      "Qwen3-8B,61.5",
      "",
      "[INFO] all speeds: 61.5, 18.5",
      "Qwen3-32B,18.5",
    );
    expect(firm(reading, "model")).toEqual([
      ["decode_tps", 61.5, "qwen3-8b"],
      ["decode_tps", 18.5, "qwen3-32b"],
    ]);
  });
});

describe("banners", () => {
  test("of dashes are parts of those of equals signs", async () => {
    const part = (title, speed) => [
      `--- ${title} ---`,
      "| Prompt tokens | Decode tok/s |",
      "|---|---|",
      `| 512 | ${speed} |`,
      "",
    ];
    const reading = await read("=== Qwen3-8B ===", ...part("Q4_K_M", 61.5), ...part("Q8_0", 40.5));
    expect(firm(reading, "model", "quant")).toEqual([
      ["decode_tps", 61.5, "qwen3-8b", "Q4_K_M"],
      ["decode_tps", 40.5, "qwen3-8b", "Q8_0"],
    ]);
  });
});
