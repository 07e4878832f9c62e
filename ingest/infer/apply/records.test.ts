import { describe, expect, it } from "vitest";
import type { Reading } from "@/lib/results/reading";
import { figuresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";

function read(content: unknown): Promise<Reading> {
  return readText(content, { formats: [] });
}

async function decodeFigures(content: unknown): Promise<ReturnType<typeof figuresOf>> {
  return figuresOf(await read(content), "decode_tps");
}

async function samples(content: unknown): Promise<number[]> {
  return (await decodeFigures(content)).map(({ stats }) => stats.n ?? 1);
}

async function setups(content: unknown): Promise<number> {
  return (await read(content)).runs.length;
}

describe("a summary beside its trials", () => {
  const trials = [{ decode_tps: 30 }, { decode_tps: 31 }, { decode_tps: 35 }];

  it("adds no samples", async () => {
    expect(await samples({ model, mean_decode_tps: 32, trials })).toEqual([0, 1, 1, 1]);
    expect(await samples({ model, summary: { decode_tps: 31 }, trials })).toEqual([0, 1, 1, 1]);
  });

  it("counts if it is not their centre", async () => {
    expect(await samples({ model, mean_decode_tps: 50, trials })).toEqual([1, 1, 1, 1]);
  });

  it("may be a table's row, and the rows of its spread are no results", async () => {
    expect(await samples("run,decode_tps\n1,30\n2,34\nAverage,32\nStd,2.8\nMax,34")).toEqual([1, 1, 0]);
    expect(await samples("run,decode_tps\n1,30\n2,34\navg,32\n1,50\n2,54\navg,52")).toEqual([1, 1, 0, 1, 1, 0]);
  });
});

describe("records with a start and an end", () => {
  const loads = async (starts: number[]): Promise<(number | null)[]> => {
    const clock = (second: number): string => `2026-03-01T10:00:${String(second).padStart(2, "0")}`;
    const rows = starts.map((start) => ({
      model,
      start_time: clock(start),
      end_time: clock(start + 9),
      decode_tps: 9.5,
    }));
    return (await decodeFigures(rows)).map(({ concurrency }) => concurrency);
  };

  it("are not one user's if they overlap", async () => {
    expect(await loads([0, 1, 2])).toEqual([null, null, null]);
  });

  it("are if they follow each other, or all repeat the test's times", async () => {
    expect(await loads([0, 10, 20])).toEqual([1, 1, 1]);
    expect(await loads([0, 0, 0])).toEqual([1, 1, 1]);
  });
});

describe("names", () => {
  const table = "\n\n| Decode tok/s | TTFT (s) |\n|-|-|\n| 30.5 | 0.5 |";

  it.each([
    ["Model: Gemma 3 12B, Q6_K — dense, 9 GiB", "Gemma 3 12B", "Q6_K"],
    ["# gemma-3-12b-throughput-20260301-20260301-101500", "gemma-3-12b", null],
    ["# Llama 3.1:70b", "Llama 3.1:70b", null],
    ["Model: Gemma-3-12B GPTQ", "Gemma-3-12B GPTQ", "GPTQ"],
    ["# With a Llama 3.2 1B draft", null, null],
    ["# Our build vs gemma-3-12b", null, null],
  ])("finds the model in %s", async (title, model_name, quant) => {
    expect((await read(title + table)).runs).toMatchObject([{ model_name, quant }]);
  });

  it("takes a card's number for hardware", async () => {
    expect(await setups([3060, 4090].map((gpu) => ({ model, gpu, decode_tps: gpu / 100 })))).toBe(2);
  });
});

describe("workloads", () => {
  it.each([
    [{ run_id: "20260301T101500-c2d576" }, { concurrency: 1, depth_tokens: 0 }],
    [{ label: "short prompt, 20 gen tokens" }, { input_tokens: null, output_tokens: 20 }],
    [{ source_file: "out/chat_conc32.csv" }, { concurrency: 32 }],
    [{ level: "Heavy (20 concurrent)" }, { concurrency: 20 }],
    [{ label: "First look at the B60" }, { concurrency: 1 }],
    [
      { depth: 8000, prompt_tokens: 8013 },
      { input_tokens: 8013, depth_tokens: 0 },
    ],
    [
      { depth: 512, prompt_tokens: 512 },
      { input_tokens: 512, depth_tokens: 512 },
    ],
    [{ approx_prompt_tokens: 900, api_prompt_tokens: 811 }, { input_tokens: 811 }],
    [
      { input_ctx: 4096, response_length: 950 },
      { input_tokens: 4096, output_tokens: null },
    ],
    [{ ok: 10, round_duration_s: 21.5, avg_latency_s: 20.5 }, { concurrency: null }],
    [{ label: "2.5k context" }, { input_tokens: 2500 }],
    [{ p100_latency_s: 9.5 }, { input_tokens: null }],
    [
      { isl_approx: 2048, osl_max: 128 },
      { input_tokens: 2048, output_tokens: 128 },
    ],
    [
      { test: "tg32 @ d8192", context_tokens: 8192 },
      { input_tokens: null, depth_tokens: 8192 },
    ],
    [{ total_requests: 10, error_rate: 0.2, total_output_tokens: 800 }, { output_tokens: 100 }],
  ])("reads %o", async (fields, point) => {
    expect((await read({ model, decode_tps: 30.5, ...fields })).runs[0]?.points).toMatchObject([point]);
  });

  it("does not take keys that are points in time for lengths", async () => {
    const file = { model, samples: { "1772359200": { decode_tps: 30.5 }, "1772359260": { decode_tps: 31.5 } } };
    expect((await decodeFigures(file)).map(({ input_tokens }) => input_tokens)).toEqual([null, null]);
  });
});

describe("labels", () => {
  const named = (names: string[]): object[] => names.map((name, index) => ({ model, name, decode_tps: 30.5 + index }));

  it("name prompts among other prompts", async () => {
    expect(await setups(named(["code", "math", "limerick"]))).toBe(1);
  });

  it("name variants where they add to a prompt's name or name a setting", async () => {
    expect(await setups(named(["code", "math", "code_tuned"]))).toBe(2);
    expect(await setups(named(["code", "math", "mtp"]))).toBe(2);
  });

  it("name prompts that the file lists", async () => {
    const results = { ode: { decode_tps: 30.5 }, saga: { decode_tps: 31.5 } };
    expect(await setups({ model, prompts: { ode: "An ode.", saga: "A saga." }, results })).toBe(1);
  });

  it("name the tasks of a quality test", async () => {
    expect(await setups(["ducks", "trains"].map((name) => ({ model, name, pass: true, secs: 2.5, tokens: 50 })))).toBe(
      1,
    );
  });

  it("name variants under a header with a remark, or under `run`", async () => {
    expect(await setups("Scenario (all BF16),TPOT (ms)\nplain,40\nspeculative,10")).toBe(2);
    expect(await setups("run,decode_tps\nCPU,8.5\nGPU,50.5")).toBe(2);
  });
});
