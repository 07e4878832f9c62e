import { describe, expect, it } from "vitest";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";

async function firm(content, metric, key = "value") {
  return firmFiguresOf(await readText(content, { formats: [] }), metric).map((figure) => figure[key]);
}

describe("a count of tokens under load", () => {
  const level = { model, concurrency: 4, requests: 4, latency_s: 5, e2e_tps: 20 };

  it("is shared among the requests if one reply's speed and time make a part of it", async () => {
    expect(await firm({ ...level, output_tokens: 400 }, "e2e_tps", "output_tokens")).toEqual([100]);
  });

  it("is one reply's if they make all of it, however long it is", async () => {
    const long = { ...level, latency_s: 450, output_tokens: 9000 };
    expect(await firm(long, "e2e_tps", "output_tokens")).toEqual([9000]);
  });

  it("is shared among the requests if it is the file's length times their number", async () => {
    const results = [4, 8].map((batch) => ({ batch, latency_s: 2.5, gen_tokens: batch * 100, tps: batch * 40 }));
    expect(await firm({ model, gen_len: 100, results }, "output_tps", "output_tokens")).toEqual([100, 100]);
  });

  it("may be a mean, and still prove a speed", async () => {
    const rows = `model,Latency (s),Tokens,Throughput (token/s)\n${model},4,150.4,37.6\nqwen3:8b,2,120.6,60.3\n`;
    expect(await firm(rows, "e2e_tps")).toEqual([37.6, 60.3]);
  });

  it("is no reply's length if it is a total too large for one", async () => {
    expect(await firm({ model, total_tokens: 1_250_000, decode_tps: 41.5 }, "decode_tps", "output_tokens")).toEqual([
      null,
    ]);
  });
});

describe("a time under load", () => {
  it("is no latency if it is the test's time over its requests", async () => {
    const rows = [
      { model, concurrency: 4, requests_per_s: 2.137, avg_latency_s: 0.468, aggregate_tps: 256.5 },
      { model, concurrency: 8, requests_per_s: 3.419, avg_latency_s: 0.2925, aggregate_tps: 410.5 },
    ];
    expect(figuresOf(await readText(rows), "e2e_s")).toEqual([]);
    expect(await firm(rows, "output_tps")).toEqual([256.5, 410.5]);
  });

  it("is not proven to be in microseconds by being long", async () => {
    const file = { model, concurrency: 64, prompt_tokens: 512, prefill_tps: 4000.5, ttft: 95_000 };
    expect(await firm(file, "ttft_s")).toEqual([]);
  });
});

describe("a load", () => {
  it("is a level with which the requests per second rise", async () => {
    const rows = [1, 4, 16].map((level) => ({ model, level, rps: level * 0.45, ttft_p50_ms: 100.5 + level }));
    expect(await firm(rows, "ttft_s", "concurrency")).toEqual([1, 4, 16]);
  });

  it("is the first guess for a level that nothing explains", async () => {
    const rows = [20, 50].map((level) => ({ model, level, ttft_ms: 100.5 + level }));
    const figures = figuresOf(await readText(rows), "ttft_s");
    expect(figures.map(({ concurrency, evidence }) => [concurrency, evidence])).toEqual([
      [20, "guessed"],
      [50, "guessed"],
    ]);
  });

  it("is not a `c` of the size of a context", async () => {
    const figures = figuresOf(await readText({ model, c: 32_768, decode_tps: 41.5 }));
    expect(figures.map(({ concurrency }) => concurrency)).toEqual([1]);
  });

  it("that is stated in a record is not doubted for a guess further up", async () => {
    const levels = [1, 8].map((concurrency) => ({ concurrency, ttft_ms: 100.5 * concurrency }));
    expect(await firm({ model, lanes_busy: 16, levels }, "ttft_s", "concurrency")).toEqual([1, 8]);
  });
});

describe("a number that only looks like a figure", () => {
  it.each([
    ["tpot_samples", 255, "tpot_s"],
    ["ttft_saved_ms", 80.5, "ttft_s"],
    ["ppl_ctx", 512, "perplexity"],
    ["latency_ms", 0.4, "e2e_s"],
  ])("%s: %d is not stored", async (key, value, metric) => {
    const reading = await readText({ model, output_tokens: 256, decode_tps: 41.5, [key]: value });
    expect(firmFiguresOf(reading).map((figure) => figure.metric)).not.toContain(metric);
    expect(firmFiguresOf(reading, "decode_tps")).toHaveLength(1);
  });
});

it("takes a speed of prefill plus generation for the total throughput", async () => {
  expect(await firm({ model, concurrency: 4, "pp+tg_throughput_tps": 410.5 }, "total_tps")).toEqual([410.5]);
});
