import { describe, expect, it } from "vitest";
import { firmFiguresOf, readText } from "@/test/read-text";

const model = "qwen3:8b";
const read = (content) => readText(content, { formats: [] });

/** What the field at this path was taken for: a metric with its unit, a condition, or "?" for a question. */
async function roleOf(path, content) {
  const { role, evidence } = (await read(content)).fields.find((field) => field.path === path);
  if (role === null || (evidence === "guessed" && !role.provisional)) return "?";
  return role.as === "metric" ? `${role.metric} ${role.unit}` : (role.condition ?? role.as);
}

describe("speeds", () => {
  const request = { model, prompt_tokens: 800, tokens: 200, ttft_s: 1, total_s: 5 };

  it.each([
    [50, "decode_tps"],
    [49.75, "decode_tps"],
    [40, "e2e_tps"],
    [200, "total_tps"],
    [800, "prefill_tps"],
  ])("takes a bare rate of %d for %s by the record's arithmetic", async (tps, metric) => {
    expect(await roleOf("/tps", { ...request, tps })).toBe(`${metric} tok/s`);
  });

  it("asks about a bare rate that nothing explains", async () => {
    expect(await roleOf("/tps", { ...request, tps: 123.4 })).toBe("?");
    expect(await roleOf("/tok_s", { model, tok_s: 41.5 })).toBe("?");
  });

  it("asks about a rate that is one speed in some records and another in the rest", async () => {
    const rows = [50.25, 50.25, 50.25, 40.12].map((tps) => ({
      model,
      tokens: 200,
      ttft_s: 1.005,
      total_s: 4.985,
      tps,
    }));
    expect(await roleOf("/*/tps", rows)).toBe("?");
  });

  it("does not attach a bare percentile to a figure of another size", async () => {
    expect(
      firmFiguresOf(await read({ model, decode_tps: 106.5, p50: 10.5, std: 0.5 })).map(({ value }) => value),
    ).toEqual([106.5]);
  });

  it("overrules a name that the arithmetic contradicts", async () => {
    expect(await roleOf("/decode_tps", { ...request, decode_tps: 40 })).toBe("e2e_tps tok/s");
  });

  it("keeps a decode speed that is merely close to the whole request's", async () => {
    expect(await roleOf("/decode_tps", { model, tokens: 2000, wall_s: 50.213, decode_tps: 40.11 })).toBe(
      "decode_tps tok/s",
    );
  });

  it("takes a rate that grows with the streams for their sum, whatever its name", async () => {
    expect(await roleOf("decode_tps", "users,decode_tps\n1,40.5\n4,140.5\n16,410.5")).toBe("output_tps tok/s");
    expect(await roleOf("decode_tps", "users,decode_tps\n1,40.5\n4,35.5\n16,25.5")).toBe("decode_tps tok/s");
  });

  it("keeps a decode speed whose multiple is given as the aggregate", async () => {
    const file = "users,decode_tps,aggregate_tps,wall_s\n2,40.25,80.5,7.5\n4,30.25,121,9.5";
    expect(await roleOf("decode_tps", file)).toBe("decode_tps tok/s");
  });

  it("keeps a sum apart from the mean of the same name", async () => {
    const file = { model, concurrency: 16, duration_s: 40, total_tokens: 24_000, tps: 600, avg_tps: 38.5 };
    expect(await roleOf("/tps", file)).toBe("output_tps tok/s");
    expect(firmFiguresOf(await read(file), "output_tps").map(({ value }) => value)).toEqual([600]);
  });

  it("asks whether a batch's decode speed is one stream's", async () => {
    expect(await roleOf("decode.tps", "config.batch_size,decode.tps,request_throughput\n16,338.5,2.5")).toBe("?");
  });

  it("finds that a level's tokens are summed over its streams", async () => {
    const reading = await read({ model, concurrency: 8, tokens: 2048, wall_s: 10, tps: 204.8 });
    expect(firmFiguresOf(reading)).toMatchObject([{ metric: "output_tps", value: 204.8, output_tokens: 256 }]);
  });

  it("does not take prompt tokens over the whole time for prefill", async () => {
    expect(await roleOf("/prompt_tps", { ...request, prompt_tps: 160 })).toBe("ignore");
  });

  it("reads a best try beside a mean as its maximum", async () => {
    const reading = await read({ model, avg_decode_tps: 40.5, best_decode_tps: 42.5 });
    expect(firmFiguresOf(reading)).toMatchObject([{ value: 40.5, stats: { mean: 40.5, max: 42.5 } }]);
  });

  it("drops a headline that repeats a level of the sweep", async () => {
    const file = {
      model,
      peak_tps: 310.5,
      levels: [
        { c: 1, agg_tps: 50.5 },
        { c: 8, agg_tps: 310.5 },
      ],
    };
    expect(await roleOf("/peak_tps", file)).toBe("ignore");
  });

  it("does not assume one stream beside a throughput in another table", async () => {
    const reading = await read(
      "| Model | TTFT (ms) |\n|--|--|\n| qwen3:8b | 900 |\n\n| Model | Output throughput (tok/s) |\n|--|--|\n| qwen3:8b | 2400.5 |",
    );
    expect(firmFiguresOf(reading).map(({ concurrency }) => concurrency)).toEqual([null, null]);
  });

  it("does not assume one stream for the requests of a test whose streams overlapped", async () => {
    const reading = await read({
      model,
      aggregate_tps: 150.5,
      mean_decode_tps: 40.5,
      requests: [{ decode_tps: 40 }, { decode_tps: 41 }],
    });
    expect(firmFiguresOf(reading, "decode_tps").map(({ concurrency }) => concurrency)).toEqual([null, null, null]);
  });
});

describe("times", () => {
  it.each([
    [{ ttft: 0.25 }, "/ttft", "ttft_s s"],
    [{ ttft: 250 }, "/ttft", "?"],
    [{ ttft: 250, total_s: 4.5, tokens: 100 }, "/ttft", "ttft_s ms"],
    [{ ttft: 250, prompt_tokens: 500, prefill_tps: 2100.5 }, "/ttft", "ttft_s ms"],
    [{ itl: 24.5 }, "/itl", "itl_s ms"],
    [{ latency: 5100, tokens: 200, decode_tps: 41.5 }, "/latency", "e2e_s ms"],
    [{ total_duration: 5_100_000_000, eval_count: 200, eval_duration: 4_000_000_000 }, "/total_duration", "e2e_s ns"],
    [{ request_start: 7001.5, first_token_time: 7001.75, decode_tps: 40.5 }, "/first_token_time", "ignore"],
    [{ concurrency: 4, wall_s: 12.5, aggregate_tps: 81.5 }, "/wall_s", "duration"],
    [{ runs: 5, total_time_s: 61.5, avg_decode_tps: 41.5 }, "/total_time_s", "duration"],
    [{ tokens: 100, ttft_s: 1.5, latency_s: 5.25, ms_per_token: 52.5 }, "/ms_per_token", "ignore"],
    [{ tokens: 100, ttft_s: 1.5, latency_s: 5.25, ms_per_token: 37.88 }, "/ms_per_token", "tpot_s ms"],
    [{ generation_time_s: 5.5, tokens: 200 }, "/generation_time_s", "?"],
  ])("reads %o", async (record, path, role) => {
    expect(await roleOf(path, { model, ...record })).toBe(role);
  });
});

describe("what is not a measurement", () => {
  it.each([
    "ttft_score",
    "decode_tps_cv",
    "speedup_tps",
    "target_ttft_ms",
    "theoretical_decode_tps",
    "tokens_per_watt",
    "vram_gb",
    "memory_bandwidth_gbs",
    "power_limit_w",
    "idle_w",
    "request_timeout_s",
    "warmup_s",
  ])("%s", async (key) => {
    expect(
      firmFiguresOf(await read({ model, decode_tps: 40.5, tokens: 100, [key]: 24 })).map(({ value }) => value),
    ).toEqual([40.5]);
  });

  it("leaves out power readings that are in another unit, with a warning", async () => {
    const reading = await read(`model,decode_tps,avg_power\n${model},40.5,310.5\n${model},41.5,312500.5`);
    expect(firmFiguresOf(reading, "power_w").map(({ value }) => value)).toEqual([310.5]);
    expect(reading.warnings.map(({ code }) => code)).toContain("other-unit");
  });

  it("keeps the names of statistics that look alike", async () => {
    const stats = (avg) => ({ unit: "W", avg, min: avg, max: avg });
    const reading = await read({
      model,
      decode_tps: 40.5,
      board_power: stats(140.5),
      management_limit: stats(300),
      enforced_cap: stats(300),
    });
    expect(firmFiguresOf(reading, "power_w").map(({ value }) => value)).toEqual([140.5]);
  });

  it("leaves out a summary over several models", async () => {
    const reading = await read({
      avg_decode_tps: 50.5,
      rows: [
        { model, decode_tps: 40.5 },
        { model: "gemma3:4b", decode_tps: 60.5 },
      ],
    });
    expect(firmFiguresOf(reading).map(({ value }) => value)).toEqual([40.5, 60.5]);
  });
});

describe("conditions", () => {
  it.each([
    ["batch_size", "batch_size,throughput_tok_s\n1,40.5\n8,250.5", "concurrency"],
    ["batch_size", "batch_size,prefill_tps\n512,900.5\n2048,1100.5", "setting"],
    ["context_length", "context_length,ttft_ms\n1024,200\n8192,1700", "nominal_input_tokens"],
    ["context_length", "context_length,ttft_ms\n1024,200\n8192,204", "setting"],
    ["n_ctx", "n_ctx,prompt_tokens,ttft_ms\n1280,1000,200\n1536,1020,201\n8448,8000,1700", "ignore"],
    ["rps", "rps,ttft_ms\n0.5,200\n2,260", "request_rate"],
    ["rps", "ttft_ms,rps\n200,0.487\n260,1.93", "request_rps req/s"],
    ["backend", "backend,decode_tps\nvulkan,40.5\nrocm,44.5", "setting"],
    ["backend", "backend,decode_tps\nollama,40.5\nvllm,44.5", "engine"],
    ["prompt_count", "prompt_count,decode_tps\n4,40.5", "ignore"],
  ])("%s in %j is %s", async (column, file, role) => {
    expect(await roleOf(column, file)).toBe(role);
  });

  it("prefers counted tokens to those asked for", async () => {
    const reading = await read({
      model,
      max_tokens: 256,
      by_context: { 1024: { prompt_tokens: 1400, completion_tokens: 90, ttft_ms: 300 } },
    });
    expect(firmFiguresOf(reading)).toMatchObject([{ input_tokens: 1400, output_tokens: 90 }]);
  });

  it("does not take the client's host or a judge's model", async () => {
    const reading = await read({
      runner: { host: "laptop" },
      judge: { model: "gemma3:27b" },
      meta: { model },
      rows: [{ decode_tps: 40.5 }],
    });
    expect(reading.runs).toMatchObject([{ model: "qwen3-8b", host: null }]);
  });
});

describe("settings", () => {
  it("keeps records apart that differ in a label or an unknown knob", async () => {
    const labelled = await read(`model,label,decode_tps\n${model},stock,40.5\n${model},undervolted,38.5`);
    const knobbed = await read(`model,fan_curve,decode_tps\n${model},30,40.5\n${model},80,42.5`);
    expect(labelled.runs.map(({ settings }) => settings)).toEqual([{ variant: "stock" }, { variant: "undervolted" }]);
    expect(knobbed.runs.map(({ settings }) => settings)).toEqual([{ fan_curve: "30" }, { fan_curve: "80" }]);
  });

  it("makes none of ids, seeds, trials, prompts or outcomes", async () => {
    const reading = await read(
      `run_id,commit,seed,trial,scenario,prompt,model,decode_tps,chunks\nr1,a1b2c3d,1,1,short,Hi,${model},40.5,12\nr2,b2c3d4e,2,2,long,Write,${model},41.5,30`,
    );
    expect(reading.runs.map(({ settings }) => settings)).toEqual([{}, {}]);
  });

  it("splits a record that holds two variants' figures", async () => {
    const reading = await read({ model, baseline_decode_tps: 20.5, tuned_decode_tps: 31.5 });
    expect(firmFiguresOf(reading).map(({ settings, value }) => [settings.variant, value])).toEqual([
      ["baseline", 20.5],
      ["tuned", 31.5],
    ]);
  });
});

describe("failures", () => {
  it("makes a failed run of a record with an error, without the time it took to fail", async () => {
    const reading = await read([
      { model, decode_tps: 40.5, latency_s: 3.5, error: null },
      { model: "gemma3:27b", decode_tps: 0, latency_s: 60.5, error: "out of memory" },
    ]);
    expect(reading.runs[1]).toMatchObject({
      model: "gemma3-27b",
      status: "failed",
      reason: "out of memory",
      points: [],
    });
  });

  it("counts a share of failures against the point", async () => {
    const reading = await read("users,ttft_ms,success_rate\n1,90,1.0\n64,900,0.91");
    expect(firmFiguresOf(reading).map(({ completed, failed }) => [completed, failed])).toEqual([
      [null, null],
      [91, 9],
    ]);
  });

  it("makes a failed run of a cell that says so", async () => {
    const reading = await read(`model,decode_tps\n${model},40.5\ngemma3:27b,OOM`);
    expect(reading.runs[1]).toMatchObject({ status: "failed", reason: "OOM" });
  });
});
