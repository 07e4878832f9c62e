import { describe, expect, it } from "vitest";
import type { MetricId } from "@/lib/metrics/metrics";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";

/** These properties of each of a metric's figures. */
async function shown(content: unknown, metric: MetricId, ...keys: string[]): Promise<unknown[]> {
  const figures: Record<string, unknown>[] = firmFiguresOf(await readText(content, { formats: [] }), metric);
  return figures.map((figure) => (keys.length > 1 ? keys.map((key) => figure[key]) : figure[keys[0] ?? "value"]));
}

/** The values of a metric's figures that are guesses. */
async function guessed(content: unknown, metric: MetricId): Promise<number[]> {
  const figures = figuresOf(await readText(content, { formats: [] }), metric);
  return figures.filter(({ evidence }) => evidence === "guessed").map(({ value }) => value);
}

describe("speeds that their names misdescribe", () => {
  it("leaves out a share whose name ends in rate", async () => {
    expect(await shown({ model, ttft_ms: 90, generation_valid_rate: 0.97 }, "decode_tps")).toEqual([]);
  });

  it("keeps a total apart from the output throughput when replies stop short", async () => {
    const rates = { total_token_throughput: 1001, output_token_throughput: 480.5, request_throughput: 2 };
    const file = { model, conc: 8, isl: 500, osl: 500, ...rates };
    expect(await shown(file, "output_tps")).toEqual([480.5]);
    expect(await guessed(file, "total_tps")).toEqual([1001]);
    expect(await shown(file, "request_rps", "value", "request_rate")).toEqual([[2, null]]);
  });

  it("does not take a mean of the requests' totals for the sum over streams", async () => {
    const file = "users,input_tokens,output_tokens,latency_s,mean_total_tps\n2,900,40,2,510.5\n8,900,40,1,990.5";
    expect(await shown(file, "output_tps")).toEqual([]);
  });

  it("does not take the input's part of a total for a prefill speed", async () => {
    const file = { model, c: 1, input_throughput: 410.5, output_throughput: 51.3, total_throughput: 461.8 };
    expect(await shown(file, "prefill_tps")).toEqual([]);
  });

  it("does not take prompt tokens over the wall clock for a prefill speed", async () => {
    const file = { model, prompt_tokens: 5000, completion_tokens: 900, duration_s: 100.5, prompt_tps_wall: 49 };
    expect(await shown(file, "prefill_tps")).toEqual([]);
  });

  it("does not take the gap between first tokens for a wait", async () => {
    expect(await shown({ model, decode_tps: 9.5, gap_between_first_tokens_s: 0.01 }, "ttft_s")).toEqual([]);
  });
});

describe("a bare speed", () => {
  it("is llama-bench's under llama-bench's names", async () => {
    const file =
      "model,n_prompt,n_gen,avg_ts,stddev_ts,avg_ns\ngemma3,512,0,800.5,2,639600250\ngemma3,0,64,32,1,2000000000";
    expect(await shown(file, "prefill_tps")).toEqual([800.5]);
    expect(await shown(file, "decode_tps")).toEqual([32]);
  });

  it("means what it does in the tool whose names surround it", async () => {
    const stats = { tokens_per_second: 33.5, time_to_first_token: 0.2, generation_time: 3.1, stop_reason: "eos" };
    expect(await shown({ model, stats }, "decode_tps")).toEqual([33.5]);
    const offline = {
      elapsed_time: 40.1,
      total_num_tokens: 80_200,
      requests_per_second: 2.49,
      tokens_per_second: 2000,
    };
    expect(await shown(offline, "total_tps")).toEqual([2000]);
  });

  it("is decode if the wait alone rules out a whole request at that speed", async () => {
    const row = { model, prompt_tokens: 30_000, max_tokens: 100, tok_s: 40.5 };
    expect(await shown({ ...row, ttft_s: 20 }, "decode_tps")).toEqual([40.5]);
    expect(await shown({ ...row, ttft_s: 1 }, "decode_tps")).toEqual([]);
  });

  it("is decode if it fills the time that the prefill speed leaves", async () => {
    const file = { model, prompt_tokens: 9000, completion_tokens: 90, prompt_tps: 1000, tps: 45, total_s: 11 };
    expect(await shown(file, "decode_tps")).toEqual([45]);
  });

  it("is offered as the sum under load, and not ranked", async () => {
    const file = (tok_s: number): unknown => ({ model, decode_tps: 30.5, parallel_4: { tok_s } });
    expect(await guessed(file(95.5), "output_tps")).toEqual([95.5]);
    expect(await shown(file(25.5), "output_tps")).toEqual([]);
  });

  it("is a guess without a unit", async () => {
    const file = (deep: number): string =>
      `model,phase,depth,mean\n${model},decode,0,30.5\n${model},decode,8192,${deep}`;
    expect(await guessed(file(22.5), "decode_tps")).toEqual([30.5, 22.5]);
    expect(await shown(file(42.5), "decode_tps")).toEqual([]);
  });

  it("is one request's in a list under a single load and sum", async () => {
    const results = [200, 300, 450].map((tokens) => ({ tokens, elapsed_s: tokens / 25, tok_s: 25 }));
    const file = { model, concurrency: 2, max_tokens: 0, aggregate_tps: 48.5, results };
    expect(await shown(file, "e2e_tps", "output_tokens")).toEqual([200, 300, 450]);
  });
});

describe("loads", () => {
  it("reads them after an @ and after N=", async () => {
    expect(await shown(`model,TPS@1,TPS@8\n${model},30.5,170.5`, "output_tps", "concurrency")).toEqual([1, 8]);
    const table = `## Aggregate tok/s\n\n| model | N=1 | N=4 |\n|---|---|---|\n| ${model} | 30.5 | 99.5 |`;
    expect(await shown(table, "output_tps", "concurrency")).toEqual([1, 4]);
  });

  it("does not take N for a load where nothing is a sum", async () => {
    const file = { model, n1: { decode_tps: 30.5 }, n4: { decode_tps: 52.5 } };
    expect(await shown(file, "decode_tps", "concurrency")).toEqual([1, 1]);
  });

  it("guesses that a lone batch is the load", async () => {
    const file = `model,input_length,output_length,batch_size,ttft_s\n${model},512,1,16,0.9`;
    expect(figuresOf(await readText(file, { formats: [] }))).toMatchObject([{ concurrency: 16, evidence: "guessed" }]);
  });

  it.each([
    ["a batch was observed", { avg_batch_size: 6.5 }],
    ["an unexplained throughput is far above one stream's", { requests: 20, tpot_ms: 40, throughput: 333.5 }],
    [
      "the latencies do not fit into the total time",
      { requests: 9, avg_latency_s: 2.5, total_time_s: 2.7, output_tokens: 80, tps: 31 },
    ],
  ])("assumes no single user where %s", async (_, fields) => {
    expect(await shown({ model, avg_ttft_ms: 300, ...fields }, "ttft_s", "concurrency")).toEqual([null]);
  });

  it("assumes no single user where the listed requests outlast the test", async () => {
    const results = [9.5, 9.7, 9.9].map((latency_s) => ({ ttft_s: 0.4, latency_s }));
    expect(await shown({ model, wall_s: 10.1, results }, "ttft_s", "concurrency")).toEqual([null, null, null]);
    expect(await shown({ model, wall_s: 29.5, results }, "ttft_s", "concurrency")).toEqual([1, 1, 1]);
  });

  it("assumes no single user in a row whose load is empty", async () => {
    expect(await shown("users,ttft_ms\n1,90\n8,400\n,245", "ttft_s", "concurrency")).toEqual([1, 8, null]);
  });

  it("doubts two loads that disagree", async () => {
    expect(await guessed({ model, concurrency: 20, concurrent_users: 30, ttft_ms: 200 }, "ttft_s")).toEqual([0.2]);
    expect(await shown({ model, concurrency: 20, concurrent_users: 20, ttft_ms: 200 }, "ttft_s")).toEqual([0.2]);
  });

  it("ignores the arguments of a tool call", async () => {
    const file = { model, elapsed_s: 2.5, output_tokens: 50, tool_calls: [{ arguments: { c: 6 } }] };
    expect(await shown(file, "e2e_s", "concurrency")).toEqual([1]);
  });
});

describe("times", () => {
  it("takes a unit from the load and the request rate", async () => {
    const file = { model, concurrency: 4, rps: 2.47, avg_latency: 1.6, output_tps: 250.5 };
    expect(await shown(file, "e2e_s")).toEqual([1.6]);
  });

  it("takes a bare percentile above the wait for the request's time", async () => {
    expect(await shown({ model, p50_s: 4.5, ttft_p50_s: 0.2 }, "e2e_s")).toEqual([4.5]);
  });

  it("does not take a limit on tokens for a statistic of several requests", async () => {
    expect(await shown({ model, max_tokens: 64, completion_tokens: 40, elapsed_s: 1.5 }, "e2e_s")).toEqual([1.5]);
  });

  it.each([
    ["a tool's whole run", { pp_tps: 700.5, tg_tps: 30.5, duration_s: 45 }],
    ["all requests together", { total_latency_s: 20.5, total_output_tokens: 4000, output_tps: 195.1 }],
  ])("does not take the time of %s for a request's", async (_, fields) => {
    expect(await shown({ model, ...fields }, "e2e_s")).toEqual([]);
  });
});

describe("variants and conditions in one row", () => {
  it.each([
    ["gpu_decode_tps,cpu_decode_tps", "gpu", "cpu"],
    ["decode_tps_before,decode_tps_after", "before", "after"],
  ])("makes two setups of %s", async (header, first, second) => {
    const settings = await shown(`model,${header}\n${model},20.5,30.5`, "decode_tps", "settings");
    expect(settings).toEqual([{ variant: first }, { variant: second }]);
  });

  it("keeps titled blocks apart although one has a line more", async () => {
    const block = (title: string, speed: number): string => `${title}:\ndecode: ${speed} tok/s\nprefill: 400.5 tok/s\n`;
    const file = `${block("Baseline", 30.5)}\n${block("Flash attention", 33.5)}Speedup: 1.1x`;
    expect(await shown(file, "decode_tps", "settings")).toEqual([
      { variant: "baseline" },
      { variant: "flash attention" },
    ]);
  });

  it("gives each figure the prompt of its own name", async () => {
    const file = { model, short_prompt_tokens: 30, long_prompt_tokens: 9000, short_ttft_s: 0.1, long_ttft_s: 6 };
    expect(await shown(file, "ttft_s", "input_tokens")).toEqual([30, 9000]);
  });

  it("keeps the workload in a field that also names a variant", async () => {
    const file = "point,decode_tps\nplain-p512-g128,30.5\ntuned-p512-g128,33.5";
    expect(await shown(file, "decode_tps", "input_tokens")).toEqual([512, 512]);
  });

  it("puts a fixed step of prefill on top of the context before it", async () => {
    const file = "ctx_tokens,prefill_tokens,prefill_tps\n1024,1024,500.5\n8192,1024,400.5";
    expect(await shown(file, "prefill_tps", "depth_tokens")).toEqual([0, 7168]);
  });

  it("derives no speed from a count that leaves out the reasoning", async () => {
    const file = { model, think_tokens: 900, output_tokens: 100, total_tokens: 1000, latency_s: 20 };
    expect([await shown(file, "e2e_tps"), await shown(file, "e2e_s")]).toEqual([[], [20]]);
  });

  it("does not take a label's repeat of the reply's limit for a prompt", async () => {
    const file = { model, label: "thinking-6k", max_tokens: 6000, decode_tps: 30.5 };
    expect(await shown(file, "decode_tps", "input_tokens")).toEqual([null]);
  });

  it("prefers a quantisation's name to its bits", async () => {
    expect(await shown({ gguf_variant: "Q5_K_S", quant_bits: 5, decode_tps: 9.5 }, "decode_tps", "quant")).toEqual([
      "Q5_K_S",
    ]);
  });

  it("takes a record that says it is a warm-up for cold", async () => {
    expect(await shown({ model, is_warmup: true, decode_tps: 9.5 }, "decode_tps", "phase")).toEqual(["cold"]);
  });

  it("does not make setups of categorised prompts", async () => {
    const file = "name,category,decode_tps\nlimerick,fun,30.5\ninvoice,work,31.5";
    expect(await shown(file, "decode_tps", "settings")).toEqual([{}, {}]);
  });

  it("keeps the GPU's memory apart from the host's, and the rig's power from one card's", async () => {
    const samples = [{ memory_used_gib: 60.5, gpus: [{ memory_used_gib: 20.5 }] }];
    const file = { model, decode_tps: 9.5, samples, power_per_gpu_w: 210.5, total_power_w: 842 };
    expect(await shown(file, "memory_gib")).toEqual([20.5]);
    expect(await shown(file, "power_w")).toEqual([842]);
  });
});

describe("levels and their records", () => {
  it("shares out a count that adds up the records below it", async () => {
    const runs = [1, 2, 3].map(() => ({ prompt_tokens: 70, ttft_ms: 90 }));
    const file = { model, requests: 3, prompt_tokens: 210, mean_decode_tps: 30.5, runs };
    expect(await shown(file, "decode_tps", "input_tokens")).toEqual([70]);
  });

  it("shares out a counter of prompt tokens", async () => {
    const counts = { completed: 100, input_tokens: 20_000, total_output_tokens: 5000 };
    const file = { model, concurrency: 8, ...counts, input_throughput: 2000, output_throughput: 500 };
    expect(await shown(file, "output_tps", "input_tokens")).toEqual([200]);
  });

  it("does not take a decode speed pooled over a series for a sum", async () => {
    expect(await shown({ model, aggregate_gen_tps: 50.5, mean_gen_tps: 50.9 }, "output_tps")).toEqual([]);
  });

  it("takes the median of several runs' p95", async () => {
    const file = { model, ttft_p95_s_max: 0.9, ttft_p95_s_median: 0.5, ttft_p50_s_median: 0.2 };
    expect(await shown(file, "ttft_s", "stats")).toEqual([{ p50: 0.2, p95: 0.5 }]);
  });

  it("takes a batch for the load although another list names its own", async () => {
    const rows = [1, 4].map((batch) => ({ batch, agg_tps: 30.5 * batch }));
    const file = { model, rows, soak: [{ concurrency: 2, agg_tps: 55.5 }] };
    expect(await shown(file, "output_tps", "concurrency")).toEqual([1, 4, 2]);
  });

  it("takes a round rate for the one offered, after a target", async () => {
    const file = { model, target_ttft_ms: 300, qps: 4, warmup_qps: 2, mean_ttft_ms: 280.5 };
    expect(await shown(file, "ttft_s", "request_rate")).toEqual([4]);
    expect(await shown(file, "request_rps")).toEqual([]);
  });

  it("reads variants under a figure's name, and numbered ones in it", async () => {
    const compared = { model, itl_ms: { stock: 5.5, patched: 4.5, change_pct: -18 } };
    expect(await shown(compared, "itl_s", "settings")).toEqual([{ variant: "stock" }, { variant: "patched" }]);
    const numbered = { model, mtp1_decode_tps: 30.5, mtp3_decode_tps: 44.5 };
    expect(await shown(numbered, "decode_tps", "settings")).toEqual([{ variant: "mtp 1" }, { variant: "mtp 3" }]);
  });

  it("does not add a label's length to the depth that it repeats", async () => {
    const file = { model, label: "decode @8K", depth: 8192, decode_tps: 30.5 };
    expect(await shown(file, "decode_tps", "input_tokens", "depth_tokens")).toEqual([[null, 8192]]);
  });

  it("only guesses the unit of a wait that could be in either", async () => {
    expect(await guessed({ model, ttft: 250.5, tpot: 18.5 }, "ttft_s")).toEqual([0.2505]);
    expect(await shown({ model, ttft: 25.5, tpot: 18.5 }, "ttft_s")).toEqual([]);
  });

  it("takes the hardware from a list of cards that gives their memory too", async () => {
    const file = { model, gpus: [{ name: "RTX 3090", vram_used_mib: 20_100 }], runs: [{ decode_tps: 30.5 }] };
    expect(await shown(file, "decode_tps", "hardware")).toEqual([expect.stringContaining("3090")]);
  });

  it("does not read a mock server's flags as figures", async () => {
    expect(await shown({ model, decode_tps: 30.5, flags: { ttft: "300ms" } }, "ttft_s")).toEqual([]);
  });
});

describe("neighbours that mislead", () => {
  it("does not measure a wait against the latency between tokens", async () => {
    const file = { model, ttft: 1.6, inter_token_latency: 0.02, decode_tps: 50 };
    expect(await shown(file, "ttft_s")).toEqual([1.6]);
  });

  it("takes a share of the sum for decode if the wait rules out a whole request", async () => {
    const level = { concurrency: 10, prompt_tokens: 90_000, total_output_tokens: 2000, wall_s: 70, ttft_s: 40 };
    const file = { model, ...level, aggregate_tps: 150, per_request_tps: 15 };
    expect(await shown(file, "decode_tps")).toEqual([15]);
  });

  it("offers a load test's bare throughput as the output's", async () => {
    const file = { model, concurrency: 1, prompt_len: 600, max_tokens: 200, rps: 0.51, throughput_tps: 77.5 };
    expect(await guessed(file, "output_tps")).toEqual([77.5]);
  });

  it("reads no sensor from before the run or from a count of samples", async () => {
    const file = { model, decode_tps: 9.5, starting_temp_c: 41, power_sample_count: 12 };
    expect([await shown(file, "temp_c"), await shown(file, "power_w")]).toEqual([[], []]);
  });

  it.each([
    ["a slot's context", "ctx_per_slot,decode_tps\n4096,30.5\n32768,20.5"],
    ["an image's size", "resolution,decode_tps\n224x224,30.5\n1280x720,20.5"],
  ])("does not take %s for the prompt's length", async (_, file) => {
    expect(await shown(file, "decode_tps", "input_tokens")).toEqual([null, null]);
  });

  it("does not take a lettered term for the load", async () => {
    expect(await shown({ model, decode_tps: 9.5, paired: { b: 40, c: 35 } }, "decode_tps", "concurrency")).toEqual([1]);
  });

  it("finds a model after an organisation of the same name", async () => {
    expect(await shown({ target: "Qwen/Qwen3-8B", decode_tps: 9.5 }, "decode_tps", "model")).toEqual(["qwen3-8b"]);
  });

  it("keeps variants apart whose statistics are their children", async () => {
    const file = { model, stock_decode_tps: { median: 20.5 }, tuned_decode_tps: { median: 30.5 } };
    expect(await shown(file, "decode_tps", "settings")).toEqual([{ variant: "stock" }, { variant: "tuned" }]);
  });

  it("reads neither watts nor a wait from a statistical test's names", async () => {
    const file = { model, decode_tps: 9.5, signed_w_plus: 13, late_over_early_ttft: 0.5 };
    expect([await shown(file, "power_w"), await shown(file, "ttft_s")]).toEqual([[], []]);
  });

  it("does not take a small depth for tokens", async () => {
    const file = { model, depth: 3, decode_tps: 9.5 };
    expect(await shown(file, "decode_tps", "depth_tokens")).toEqual([0]);
  });

  it("does not take a suite's totals for one request's", async () => {
    const file = { model, total_tasks: 10, total_tokens: 5000, total_time_s: 200, avg_decode_tps: 26.5 };
    expect(await shown(file, "decode_tps", "output_tokens")).toEqual([500]);
    expect(await shown(file, "e2e_s")).toEqual([]);
  });

  it("takes a workload from its definition under the same key", async () => {
    const config = { sizes_spec: { brief: { prompt_tokens: 100 }, lengthy: { prompt_tokens: 7000 } } };
    const results = { brief: { decode_tps: 30.5 }, lengthy: { decode_tps: 25.5 } };
    expect(await shown({ model, config, results }, "decode_tps", "input_tokens")).toEqual([100, 7000]);
  });
});

describe("short names", () => {
  it("takes no unit from a time that nothing explains", async () => {
    const file = { model, output_tokens: 100, decode_tps: 40, first_token_latency: 130.5, odd_latency: 20.5 };
    expect(await shown(file, "ttft_s")).toEqual([]);
  });

  it("reads the latency of the other tokens as the time per token", async () => {
    expect(await shown({ model, rest_token_avg_latency_ms: 25 }, "tpot_s")).toEqual([0.025]);
  });

  it("finds a batch's throughput over the times of both phases", async () => {
    const file = { model, batch: 4, new_tokens: 100, prefill_s: 1, decode_s: 4, throughput: 80 };
    expect(await shown(file, "output_tps")).toEqual([80]);
  });

  it("does not take an n beside no statistics for a count of samples", async () => {
    const pp = [256, 2048].map((n) => ({ n, tps: 700.5 }));
    expect(await guessed({ model, pp }, "prefill_tps")).toEqual([700.5, 700.5]);
  });

  it("takes a phase's aggregate and its share for speeds", async () => {
    const file = { model, streams: 4, decode_agg: 150.5, decode_per_stream: 39.5 };
    expect([await shown(file, "output_tps"), await shown(file, "decode_tps")]).toEqual([[150.5], [39.5]]);
  });

  it("takes a falling speed that beats the sum at one stream for decode", async () => {
    const file = "users,tok_s,aggregate_tps\n1,50.5,47.5\n8,31.5,220.5";
    expect(await shown(file, "decode_tps")).toEqual([50.5, 31.5]);
  });

  it("does not judge a separate single-stream test by the sum beside it", async () => {
    const file = "users,single_tok_s,aggregate_tps,e2e_tps\n1,42.5,40.5,40.5\n4,42.1,110.5,28.5";
    expect(await shown(file, "decode_tps")).toEqual([]);
  });
});

describe("numbers that belong to something else", () => {
  it("does not take a script's running time for a request's", async () => {
    const runs = [30.5, 28.5].map((decode_tps) => ({ decode_tps }));
    expect(await shown({ model, max_tokens: 64, elapsed_s: 102.5, summary: { runs } }, "e2e_s")).toEqual([]);
  });

  it("takes no lengths from a cache's counters or from the prompts' numbers", async () => {
    const file = { model, prompt_tokens: 800, runs: [{ decode_tps: 30.5, kv_cache: { prefill_tokens: 8000 } }] };
    expect(await shown(file, "decode_tps", "input_tokens")).toEqual([800]);
    expect(await shown("prompt,decode_tps\n1,30.5\n2,31.5", "decode_tps", "input_tokens")).toEqual([null, null]);
  });

  it("does not take the results of each prompt for prefill", async () => {
    expect(await shown({ model, prompt_results: [{ tps: 30.5 }] }, "prefill_tps")).toEqual([]);
    expect(await shown({ model, prompt: { tps: 730.5 } }, "prefill_tps")).toEqual([730.5]);
  });

  it("takes the phase from a name's own word, not from its lengths", async () => {
    expect(await shown({ model, decode_pp8192_tg512_tps: 30.5 }, "decode_tps", "input_tokens")).toEqual([8192]);
  });

  it("only guesses that a load test's prompt throughput is a prefill speed", async () => {
    const file = { model, concurrency: 4, output_throughput: 140.5, prompt_throughput: 24.5 };
    expect(await guessed(file, "prefill_tps")).toEqual([24.5]);
  });

  it("takes neither a sensor's reading for hardware nor a sentence for a quant", async () => {
    const file = { model, gpu: "48°C, 21W", quantization: "Made with our own tool and calibrated", decode_tps: 9.5 };
    expect(await shown(file, "decode_tps", "hardware", "quant")).toEqual([[null, null]]);
  });

  it("takes the one repository that a file names for its model", async () => {
    const file = { verifier_id: "unsloth/Qwen3-8B", drafter_id: "Qwen/Qwen3-0.6B", decode_tps: 9.5 };
    expect(await shown(file, "decode_tps", "model")).toEqual(["qwen3-8b"]);
  });

  it("takes n for the load where the generated tokens multiply with it", async () => {
    expect(await shown("n,out_tokens,ttft_s\n1,128,0.5\n8,1024,0.9", "ttft_s", "concurrency")).toEqual([1, 8]);
  });

  it("doubts records that differ in an unknown number of tokens, and the figures beside them", async () => {
    const rows = [0, 4096].map((filler_tokens) => ({ filler_tokens, decode_tps: 30.5 }));
    const file = { model, rows, prefill_tps: 700.5 };
    expect([await guessed(file, "decode_tps"), await guessed(file, "prefill_tps")]).toEqual([[30.5, 30.5], [700.5]]);
  });
});

describe("what is no second setup", () => {
  it("keeps a summary of records of which only some name the card", async () => {
    const gpus = [{ name: "RTX 3090", vram_used_mib: 20_100 }];
    const runs = [90, 110].map((ttft_ms) => ({ ttft_ms }));
    expect(await shown({ model, mean_ttft_ms: 100, gpus, runs }, "ttft_s")).toEqual([0.1, 0.09, 0.11]);
  });

  it("takes profiles that are sizes for workloads, and a bare rate for the one offered", async () => {
    const file = "profile,rate,req/s,tpot_ms\nshort,16,2.893,50\nlong,16,1.217,55";
    expect(await shown(file, "tpot_s", "settings", "request_rate")).toEqual([
      [{}, 16],
      [{}, 16],
    ]);
  });
});

describe("what the rest of a file settles", () => {
  it("proves a summary's speed by the trials of the same name", async () => {
    const trials = [4, 5].map((time) => ({ tps: 200 / time, ttft_s: 1, latency_s: time + 1, output_tokens: 200 }));
    const lines = [{ model, median_tps: 45 }, ...trials].map((line) => JSON.stringify(line)).join("\n");
    expect(await shown(lines, "decode_tps")).toEqual([45, 50, 40]);
  });

  it("takes what is listed as cold for cold", async () => {
    const file = { model, cold_samples: [{ ttft_ms: 1370.5 }], warm_samples: [{ ttft_ms: 95.5 }] };
    expect(await shown(file, "ttft_s", "phase")).toEqual(["cold", "warm"]);
  });

  it("names keys after a list of the same levels", async () => {
    const file = { model, depths: [0, 4096], cells: { 0: { decode_tps: 30.5 }, 4096: { decode_tps: 26.5 } } };
    expect(await shown(file, "decode_tps", "depth_tokens")).toEqual([0, 4096]);
  });

  it("takes a load test's one throughput for the server's", async () => {
    expect(await shown("concurrency,throughput_tok_s\n16,350.5\n32,378.5", "output_tps")).toEqual([350.5, 378.5]);
  });

  it("takes a total for the output where it is one stream's speed alone", async () => {
    expect(await shown("users,tps_mean,tps_total\n1,166.5,167.1\n16,102.5,1390.5", "output_tps")).toEqual([
      167.1, 1390.5,
    ]);
  });

  it("takes no length in characters for one in tokens", async () => {
    const file = { model, output_len: 915, latency_s: 16.4, tps: 13.9 };
    expect(await shown(file, "e2e_s", "output_tokens")).toEqual([null]);
  });

  it("makes a sum over one stream's decode phase that stream's speed", async () => {
    const rows = "batch,tpot_ms,tokens_per_s\n1,25,40\n4,32,125";
    expect(await shown(rows, "decode_tps", "concurrency", "basis")).toContainEqual([1, null]);
  });

  it.each([
    ["a count of drafts", [17, 34, 35].map((draft_n) => ({ model, draft_n, decode_tps: draft_n + 0.5 }))],
    ["a kind of prompt", ["code", "math"].map((preset, at) => ({ model, preset, decode_tps: 30.5 + at }))],
  ])("makes no setups of %s", async (_, file) => {
    expect(await shown(file, "decode_tps", "settings")).toEqual(file.map(() => ({})));
  });

  it("leaves out a discarded run", async () => {
    expect(await shown({ model, ttft_ms: 90, discarded_run: { latency_ms: 900.5 } }, "e2e_s")).toEqual([]);
  });

  it("prefers an object's own name to a list of the same levels", async () => {
    const file = {
      model,
      concurrency_levels: [1, 2],
      tensor_parallel: { 1: { decode_tps: 33.5 }, 2: { decode_tps: 56.5 } },
    };
    expect(await shown(file, "decode_tps", "settings")).toEqual([{ tensor_parallel: "1" }, { tensor_parallel: "2" }]);
  });
});
