import { describe, expect, it } from "vitest";
import { firmFiguresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";
const read = (content) => readText(content, { formats: [] });

/** A metric's figures as [concurrency, value]. */
async function byLoad(metric, content) {
  return firmFiguresOf(await read(content), metric).map(({ concurrency, value }) => [
    concurrency,
    +value.toPrecision(4),
  ]);
}

describe("sums over streams", () => {
  it("takes a decode speed far above its per-user twin for the sum", async () => {
    const file = { model, decode_tps: 300.5, decode_tps_per_user: 25.5 };
    expect(await byLoad("output_tps", file)).toEqual([[null, 300.5]]);
    expect(await byLoad("decode_tps", file)).toEqual([[null, 25.5]]);
  });

  it("takes a decode speed far above 1 / TPOT for the sum", async () => {
    expect(await byLoad("decode_tps", { model, concurrency: 8, gen_tps: 152.5, tpot_ms: 50 })).toEqual([[8, 20]]);
  });

  it("takes a speed that grows with the number of requests for the sum", async () => {
    const file = "n_requests,gen_tps\n1,30.5\n8,180.5";
    expect(await byLoad("decode_tps", file)).toEqual([]);
    expect((await byLoad("output_tps", file)).at(-1)).toEqual([null, 180.5]);
  });

  it("shares out a batch's decode rate and marks its prefill rate as summed", async () => {
    const file =
      "batch_size,prompt_tokens,gen_tokens,t_pp,pp_tps,t_tg,tg_tps\n1,400,100,0.5,800,4,25\n2,400,100,1,800,8,25";
    expect(await byLoad("decode_tps", file)).toEqual([
      [1, 25],
      [2, 12.5],
    ]);
    expect(firmFiguresOf(await read(file), "prefill_tps").map(({ target }) => target)).toEqual([null, "all_streams"]);
  });

  it("keeps a share of a decode sum a decode speed", async () => {
    const levels = [
      [1, 30],
      [4, 25],
    ].map(([concurrency, speed]) => ({
      concurrency,
      per_user_tps: speed,
      agg_decode_tps: concurrency * speed * 0.98,
      ttft_s: 1,
      wall_s: 1 + 300 / speed,
      total_tokens: 300 * concurrency,
    }));
    expect(await byLoad("decode_tps", { model, levels })).toEqual([
      [1, 30],
      [4, 25],
    ]);
  });

  it("does not take the tokens of many prompts for one reply", async () => {
    const file = { model, num_prompts: 50, generated_tokens: 10_000, elapsed_time: 12.5, tokens_per_second: 800 };
    expect(firmFiguresOf(await read(file))).toMatchObject([
      { metric: "output_tps", value: 800, concurrency: null, output_tokens: 200 },
    ]);
  });

  it("takes threads for streams only where the tokens grow with them", async () => {
    const header = "threads,total_tokens,elapsed_s,tok_s\n1,200,8,25\n";
    expect(await byLoad("output_tps", `${header}4,800,10,80`)).toEqual([
      [1, 25],
      [4, 80],
    ]);
    expect(await byLoad("e2e_tps", `${header}4,200,2.5,80`)).toEqual([
      [1, 25],
      [1, 80],
    ]);
  });
});

describe("single streams", () => {
  it("reads each worker's record as one stream of one setup", async () => {
    const results = [8, 10].map((elapsed_s, worker) => ({ worker, tokens: 200, elapsed_s, tps: 200 / elapsed_s }));
    const file = { model, concurrency: 2, results };
    expect(await byLoad("e2e_tps", file)).toEqual([
      [2, 25],
      [2, 20],
    ]);
    expect((await read(file)).runs.map(({ settings }) => settings)).toEqual([{}]);
  });

  it("assumes one stream only if the requests fit one after another", async () => {
    const file = { model, total_requests: 40, mean_ttft_ms: 250, mean_latency_s: 5.5 };
    expect(await byLoad("ttft_s", { ...file, duration_s: 30.5 })).toEqual([[null, 0.25]]);
    expect(await byLoad("ttft_s", { ...file, duration_s: 221.5 })).toEqual([[1, 0.25]]);
  });

  it("does not assume one stream for a share of the sum that is given elsewhere", async () => {
    const file = (tpot) =>
      `| Metric | mean | p99 |\n|-|-|-|\n| TTFT (ms) | 300 | 700 |\n| TPOT (ms) | ${tpot} | 90 |\n\n` +
      "| Metric | Value |\n|-|-|\n| Concurrency | 10 |\n| Output throughput (tok/s) | 240.5 |";
    expect(await byLoad("decode_tps", file(40))).toEqual([[null, 25]]);
    expect(await byLoad("decode_tps", file(20))).toEqual([[1, 50]]);
  });

  it("does not ask about a cap where the load varies below it", async () => {
    const results = [1, 2].map((parallel) => ({ parallel, decode_tps: 30.5 - parallel }));
    expect((await read({ model, num_parallel: 4, results })).questions).toEqual([]);
  });
});

describe("times", () => {
  it.each([1_750_000_000.25, 1_750_000_000_250])("takes %d for a date, not a wait", async (first_token_time) => {
    const reading = await read({ model, prompt_tokens: 900, prefill_tps: 600.5, first_token_time });
    expect([firmFiguresOf(reading, "ttft_s"), reading.questions]).toEqual([[], []]);
  });

  it("takes a wait for seconds where no prompt of that length is read in milliseconds", async () => {
    expect(await byLoad("ttft_s", { model, prompt_tokens: 16_000, ttft: 9.5 })).toEqual([[1, 9.5]]);
  });

  it("asks whether a decode latency is per token or of the whole phase", async () => {
    const file = { model, output_tokens: 200, ttft_ms: 300, decode_latency_ms: 40 };
    expect(await byLoad("decode_tps", file)).toEqual([]);
    expect((await read(file)).questions[0].answers[0].role).toMatchObject({ metric: "tpot_s" });
  });

  it("takes the gap between tokens for TPOT beside the gap between chunks", async () => {
    const file = { model, inter_token_latency_ms: 20, inter_chunk_latency_ms: 60 };
    expect([await byLoad("tpot_s", file), await byLoad("itl_s", file)]).toEqual([[[1, 0.02]], [[1, 0.06]]]);
  });

  it("reads a total time beside a time per token", async () => {
    expect(await byLoad("e2e_s", { model, ms_per_token: 25.5, total_ms: 4100 })).toEqual([[1, 4.1]]);
  });
});

describe("requests that generate nothing to time", () => {
  const request = { model, prompt_tokens: 1000, completion_tokens: 1, latency_s: 1.25 };

  it("reads a one-token request as a test of prefill", async () => {
    expect(await byLoad("prefill_tps", { ...request, tok_s: 800 })).toEqual([[1, 800]]);
    expect(await byLoad("decode_tps", { ...request, ttft_s: 1.249, decode_tps: 1000 })).toEqual([]);
  });

  it("fails a cancelled run", async () => {
    expect((await read({ model, decode_tps: 12.5, cancelled: true })).runs[0].status).toBe("failed");
  });
});
