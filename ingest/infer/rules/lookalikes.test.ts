import { describe, expect, it } from "vitest";
import type { Reading } from "@/lib/results/reading";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";

function read(content: unknown): Promise<Reading> {
  return readText(content, { formats: [] });
}

async function values(metric: string, content: unknown): Promise<number[]> {
  return firmFiguresOf(await read(content), metric).map(({ value }) => Number(value.toPrecision(4)));
}

async function asked(content: unknown): Promise<(string | null)[]> {
  return (await read(content)).questions.map(({ path }) => path);
}

describe("times that are not what they seem", () => {
  it("leaves out a TTFT that is a fixed share of the latency", async () => {
    const rows = [6.2548173, 9.1377241].map((latency_s) => ({ model, latency_s, ttft_s: latency_s * 0.15 }));
    expect(await values("ttft_s", rows)).toEqual([]);
    expect(await values("ttft_s", { model, latency_s: 5, ttft_s: 0.5 })).toEqual([0.5]);
  });

  it("takes a wall time beside a mean count for the whole test's", async () => {
    const file = { model, wall_seconds: 900.5, mean_completion_tokens: 700.5, decode_tps: 30.5 };
    expect(await values("e2e_s", file)).toEqual([]);
  });

  it("takes a wall time beside a count of passed tasks for the suite's", async () => {
    expect(await values("e2e_s", { model, tasks_passed: 14, decode_tps: 25.5, wall_s: 134 })).toEqual([]);
  });

  it("takes a first token's time just after a start for a clock reading, whatever its unit", async () => {
    const file = { model, clock_s: { t_start: 90_000.5, t_first_token: 90_001.5 }, ttft_s: 1, e2e_s: 9.5 };
    expect(await values("e2e_s", file)).toEqual([9.5]);
  });

  it("checks a latency against the speed of tokens, not a rate of requests", async () => {
    const file = { model, throughput: 0.513, tokens_per_second: 51.3, output_tokens: 100, latency_s: 1.95 };
    expect(await values("e2e_s", file)).toEqual([1.95]);
  });

  it("takes a numbered request's total for its latency, even beside a mean gap", async () => {
    const details = [0, 1].map((request_id) => ({ request_id, ttft_s: 0.2, avg_itl_s: 0.02, total_s: 2.25 }));
    expect(await values("e2e_s", { model, concurrency: 2, details })).toEqual([2.25, 2.25]);
  });

  it("does not take a leading US for microseconds", async () => {
    expect(await asked(`model,US TTFT\n${model},450.5`)).toEqual(["US TTFT"]);
    expect(await values("ttft_s", `model,TTFT_US\n${model},450500`)).toEqual([0.4505]);
  });

  it("leaves out a TTFT sooner than any model answers", async () => {
    const reading = await read({ model, decode_tps: 30.5, ttft_ms: 0.009 });
    expect(firmFiguresOf(reading, "ttft_s")).toEqual([]);
    expect(reading.warnings.map(({ code }) => code)).toContain("other-unit");
  });

  it("finds a TTFT's unit from the load and the request rate, or from a mean below one", async () => {
    expect(await values("ttft_s", { model, concurrency: 4, ttft_p50: 900.5, requests_per_sec: 0.513 })).toEqual([
      0.9005,
    ]);
    expect(await values("ttft_s", `model,clients,mean_ttft\n${model},1,0.8\n${model},2,19.5\n${model},4,40.5`)).toEqual(
      [0.8, 19.5, 40.5],
    );
  });

  it("leaves out a TPOT that shares the wait among the tokens", async () => {
    const file = { model, output_tokens: 10, ttft_ms: 200, inter_token_latency_ms: 20, tpot_ms: (200 + 9 * 20) / 10 };
    expect([await values("tpot_s", file), await values("itl_s", file)]).toEqual([[], [0.02]]);
  });

  it("reads the time between chunks", async () => {
    expect(await values("itl_s", `model,Time between chunks (Mdn ms)\n${model},45`)).toEqual([0.045]);
  });

  it("keeps a TPOT and an inter-token latency that merely agree", async () => {
    const file = { model, output_tokens: 2000, ttft_ms: 21, itl_ms: 20, tpot_ms: 20 };
    expect(await values("itl_s", file)).toEqual([0.02]);
  });
});

describe("other figures that are not what they seem", () => {
  it("derives no speed from a total of tokens, and still ranks the time", async () => {
    const file = { model, latency_ms: 4000, total_tokens: 300 };
    expect(await values("e2e_tps", file)).toEqual([]);
    expect(await values("e2e_s", file)).toEqual([4]);
  });

  it("does not take one stream's output speed for a sum", async () => {
    expect(await values("decode_tps", { model, prefill_tps: 900.5, output_tps: 30.5 })).toEqual([30.5]);
    expect(await asked({ model, concurrency: 8, avg_output_tps: 30.5 })).toEqual(["/avg_output_tps"]);
    expect(await values("output_tps", { model, concurrency: 8, output_tps: 230.5 })).toEqual([230.5]);
  });

  it("keeps the median of peaks a peak", async () => {
    const file = { model, decode_tps: 30.5, power_avg_w_mean: 40.5, power_peak_w_median: 61.5, power_peak_w_std: 2 };
    expect(firmFiguresOf(await read(file), "power_w")[0].stats).toEqual({ mean: 40.5, max: 61.5 });
  });

  it("leaves out what was assumed, a rate of chunks, and a `pp` that is a parameter", async () => {
    const reading = await read({ model, decode_tps: 30.5, assumed_watts: 183, chunk_tps: 11.5, pp: 1.5 });
    expect(firmFiguresOf(reading).map(({ metric }) => metric)).toEqual(["decode_tps"]);
    expect(reading.questions).toEqual([]);
  });

  it("leaves out the decode speed of replies limited to one token", async () => {
    expect(await values("decode_tps", { model, max_tokens: 1, rows: [{ ttft_s: 0.5, decode_tps: 1e6 }] })).toEqual([]);
  });

  it("leaves out a row about the idle machine", async () => {
    expect(await values("memory_gib", "state,VRAM used (GiB),decode_tps\nIdle,0.5,\nBusy,7.5,30.5")).toEqual([7.5]);
  });

  it("does not take a disk for memory", async () => {
    const file = { model, decode_tps: 30.5, disk: { root: { used: "80.5GB" } } };
    expect(await values("memory_gib", file)).toEqual([]);
  });

  it("reads only the successful part of a figure that is split by outcome", async () => {
    const ttft_ms = { successful: { mean: 80 }, errored: { mean: 3 }, total: { mean: 70 } };
    const reading = await read({ model, ttft_ms });
    expect(firmFiguresOf(reading).map(({ metric, value }) => [metric, value])).toEqual([["ttft_s", 0.08]]);
  });

  it("keeps only the mean of a throughput that was sampled moment by moment", async () => {
    expect(await values("output_tps", { model, aggregate_tps: { mean: 80.5, median: 4.5 } })).toEqual([80.5]);
  });

  it("does not take a load test's prompt tokens per second for a prefill speed", async () => {
    const file = {
      model,
      concurrency: 4,
      input_tokens: 500,
      output_tokens: 90,
      rps: 1.234,
      prompt_tps: 617,
      ttft_s: 0.2,
    };
    expect(await values("prefill_tps", file)).toEqual([]);
  });
});

describe("requests under load", () => {
  const rows = (concurrency: number, count: number, tokens: number): object[] =>
    Array.from({ length: count }, (_, index) => {
      const elapsed_s = 4 + index / 4;
      return { model, concurrency, completion_tokens: tokens, elapsed_s, tok_s: tokens / elapsed_s };
    });

  it("takes a record for every stream for single requests", async () => {
    expect(await values("e2e_tps", rows(4, 4, 200))).toHaveLength(4);
    expect(await values("output_tps", rows(4, 4, 200))).toEqual([]);
  });

  it("takes repeats whose tokens grow with the load for sums", async () => {
    expect(await values("output_tps", [...rows(1, 4, 200), ...rows(4, 4, 800)])).toHaveLength(8);
  });

  it("asks where the records may be either", async () => {
    expect(await asked(rows(8, 3, 200))).toEqual(["/*/elapsed_s", "/*/tok_s"]);
  });

  it("gives a level's median the meaning of the requests that it sums up", async () => {
    const requests = [4, 5, 8].map((time) => ({
      ttft_s: 1,
      elapsed_s: 1 + time,
      tokens: 200,
      output_tok_s: 200 / time,
    }));
    const file = { model, concurrency: 3, median_output_tok_s: 40, requests };
    expect(await values("decode_tps", file)).toEqual([40, 50, 40, 25]);
  });

  it("asks about a stream's speed that equals the sum when alone, since both may leave out the wait", async () => {
    const file = `model,clients,per_stream_tps,aggregate_tps\n${model},1,30.5,30.5\n${model},4,17.5,32.5`;
    expect(await asked(file)).toEqual(["per_stream_tps"]);
  });
});

it("takes a load test for a language model's if it names an inference engine", async () => {
  const file = "engine,concurrency,requests_per_second,mean_latency_s\nvllm,4,1.25,3.125\nsglang,4,1.5,2.625";
  expect(await values("request_rps", file)).toEqual([1.25, 1.5]);
  await expect(read(file.replace("vllm", "nginx").replace("sglang", "caddy"))).rejects.toThrow("No benchmark result");
});

it.each([
  ["max_request_concurrency", "8", { concurrency: 8 }],
  ["weight_type", "fp8", { quant: "FP8" }],
])("reads %s", async (name, value, condition) => {
  const file = `model,${name},output_throughput_tps,mean_tpot_ms\n${model},${value},310.5,24.5`;
  expect(figuresOf(await read(file), "tpot_s")).toMatchObject([condition]);
});

it("keeps models apart under a header that it does not know", async () => {
  const file = "Wer,decode_tps,passed\nQwen2.5 3B (default),110.5,13\nQwen2.5-Coder 32B pruned,12.5,11";
  const models = figuresOf(await read(file), "decode_tps").map((figure) => figure.model);
  expect(models).toEqual(["qwen2.5-3b", "qwen2.5-coder-32b"]);
});

it.each([
  ["a change", "ttft_s", `model,decode_tps,TTFT\n${model},30.5,+12.5 ms`, []],
  ["a reading speed", "prefill_tps", { model, read_tok_s: 410.5, decode_tok_s: 30.5 }, [410.5]],
  ["an error bar", "ttft_s", `model,decode_tps,TTFT Error (ms)\n${model},30.5,12.5`, []],
  ["memory too small for a model", "memory_gib", { model, decode_tps: 30.5, peak_memory_mb: 12.5 }, []],
  ["a time whose name ends in tokens", "ttft_s", `Model,TTFT (4096 tokens)\n${model},1.5 s`, [1.5]],
  ["a unit before its number", "output_tps", `Model: ${model}\nusers 8 total requests 64 agg tok/s 318.5`, [318.5]],
  [
    "a line that ends in a remark",
    "decode_tps",
    `Model: ${model}\nDecode: 30.5 tok/s (this is what the user sees)`,
    [30.5],
  ],
  ["a drafter's step", "e2e_s", { model, decode_tps: 30.5, output_tokens: 128, draft_time_ms: 812.5 }, []],
  [
    "a test's time over its requests",
    "e2e_s",
    { model, concurrency: 8, requests_per_second: 5.0125, avg_request_seconds: 1 / 5.0125, output_tps: 216.5 },
    [],
  ],
  ["a median above its maximum", "e2e_s", { model, latency_p50_s: 74.5, latency_max_s: 7.5, ttft_s: 0.5 }, []],
  ["a reply's speed beside a log's key", "output_tps", { severity: "S3", users: 8, completion_tps: 216.5 }, [216.5]],
  [
    "cases that are named by their prompts, in two lists",
    "decode_tps",
    Object.fromEntries(
      ["cases", "records"].map((list) => [
        list,
        [100, 150].map((size) => ({ case: `${size}K`, prompt_tokens: size * 1000 + 123, decode_tps: 50.5 })),
      ]),
    ),
    [50.5, 50.5, 50.5, 50.5],
  ],
  ["thousands of tokens a second", "output_tps", `model,users,Throughput (k tok/s)\n${model},64,1.5`, [1500]],
  ["a sum of latencies", "e2e_s", { model, runs: 10, sum_latency_s: 55.5, decode_tps: 30.5 }, []],
  ["a total of waits", "ttft_s", { model, requests: 10, total_ttft_s: 2.5, decode_tps: 30.5 }, []],
  ["seconds under the name of milliseconds", "ttft_s", { model, ttft_ms: 0.215, decode_tps: 30.5 }, []],
  ["bytes under the name of megabytes", "memory_gib", { model, peak_memory_mb: 5_421_000_123, decode_tps: 30.5 }, []],
  ["words a second", "e2e_tps", `model,words,time_s,tps\n${model},120,3.0,40.0\n${model},220,5.0,44.0`, []],
  ["the sum of streams' decode speeds", "output_tps", { model, users: 16, itl_ms: 40, decode_tps: 400 }, [400]],
  [
    "a decode speed that counts the prompt",
    "decode_tps",
    { model, prompt_tokens: 2000, output_tokens: 100, latency_s: 3, decode_tps: 700 },
    [],
  ],
  ["the next token's time", "tpot_s", `Model,First token (ms),Next token (ms)\n${model},210.5,18.5`, [0.0185]],
  ["the prompt's time", "e2e_s", { model, prompt_tokens: 8000, prefill_tps: 2000, time_s: 4, decode_tps: 30.5 }, []],
  ["accepted drafts as acc", "accuracy", { model, mtp: 1, decode_tps: 30.5, acc: 85.14 }, []],
  ["a timeout beside another limit", "e2e_s", { model, decode_tps: 30.5, max_seconds: 3600, idle_seconds: 600 }, []],
  ["a setup's time", "e2e_s", { model, output_tokens: 64, decode_tps: 30.5, setup_seconds: 496.5 }, []],
  ["a process's time", "e2e_s", { model, output_tokens: 64, decode_tps: 30.5, elapsed_s: 2.25, returncode: 0 }, []],
  ["a running clock beside a latency", "e2e_s", { model, tokens: 23, elapsed_s: 1766.5, latency_s: 2.25 }, [2.25]],
  ["a batch's time", "e2e_s", { model, tps: 1459.5, runtime_s: 22.5, ttft_ms: 2596.5 }, []],
  ["an engine's decode time", "e2e_s", { model, pp_tps: 52.5, tg_tps: 25, tokens: 700, time_s: 28 }, []],
  ["a turn's latency", "e2e_s", { model, decode_tps: 30.5, median_turn_latency_ms: 1707 }, [1.707]],
  ["one expert's load time", "load_s", { model, decode_tps: 30.5, avg_load_ms: 0.075 }, []],
  ["an effective speed in a test of prefill", "e2e_tps", `model,test,eff_tps\n${model},prefill,5.9`, [5.9]],
  [
    "a rounded time per token that includes a long prompt",
    "decode_tps",
    { model, input_tokens: 15_729, output_tokens: 64, elapsed_s: 22.5, tpot_ms: 353 },
    [],
  ],
  [
    "a rounded speed that gives whole tokens after the wait",
    "decode_tps",
    [101, 87, 143, 119].map((tokens, at) => {
      const decoding = 11.5021 + at * 1.3137;
      return { model, ttft_s: 2.8241, total_s: 2.8241 + decoding, tps: Number((tokens / decoding).toFixed(3)) };
    }),
    [8.781, 6.788, 10.12, 7.706],
  ],
  [
    "a throughput that counts a varying prompt",
    "total_tps",
    `model,max_input_length,max_output_len,latency_s,throughput\n${model},128,128,2,128\n${model},1024,128,3,384`,
    [128, 384],
  ],
  [
    "one field for two engines' speeds",
    "decode_tps",
    "engine,tok_s,total_time_s,tokens\nollama,43.63,6.16,256\nollama,43.68,6.17,256\nvllm,12.59,20.334,256",
    [43.63, 43.68],
  ],
  ["a Spanish batch", "output_tps", `modelo,tamaño batch,aggr_tps\n${model},8,250.5`, [250.5]],
])("reads %s", async (_, metric, content, expected) => {
  expect(await values(metric, content)).toEqual(expected);
});

it.each([
  ["a phase with other words", { model, decode_tps: 30.5, prefill_zeta: 410.5 }, "/prefill_zeta"],
  ["a prefill time that gives no speed", { model, decode_tps: 30.5, prefill_ms: 410.5 }, "/prefill_ms"],
])("asks about %s", async (_, content, path) => {
  expect(await asked(content)).toEqual([path]);
});

it("takes a reply for unstreamed by the tokens that its speed implies", async () => {
  const file = { model, ttft_s: 5, latency_s: 5.0002, e2e_tps: 40 };
  expect([await values("ttft_s", file), await values("e2e_tps", file)]).toEqual([[], [40]]);
});
