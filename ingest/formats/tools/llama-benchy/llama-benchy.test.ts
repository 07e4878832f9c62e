import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const SINGLE = "| model | test | t/s | ttfr (ms) | est_ppt (ms) | e2e_ttft (ms) |\n|-|-|-|-|-|-|\n";

describe("llama-benchy", () => {
  it("joins a generation row to the prompt row above it", async () => {
    const rows =
      "| tiny | pp1024 | 2000.00 ± 1.00 | 520.00 ± 1.00 | 500.00 ± 1.00 | 525.00 ± 2.00 |\n| tiny | tg32 | 50.00 ± 0.50 | | | |\n";
    const reading = await readText(SINGLE + rows);
    expect(reading.formats).toEqual(["llama-benchy"]);
    expect(figuresOf(reading)).toMatchObject([
      { metric: "prefill_tps", value: 2000, basis: "client", concurrency: 1 },
      { metric: "ttft_s", value: 0.525 },
      { metric: "decode_tps", value: 50, input_tokens: 1024, output_tokens: 32 },
      { metric: "output_tps", value: 50, target: "decode_phase" },
    ]);
  });

  it("keeps the total apart from one request's speed in CSV", async () => {
    const csv = "model,test_name,t_s_mean,t_s_std,t_s_req_mean,t_s_req_std\ntiny,tg32 @ d4096 (c4),90.5,1,30.5,2\n";
    expect(figuresOf(await readText(csv))).toMatchObject([
      { metric: "decode_tps", stats: { mean: 30.5, sd: 2 }, concurrency: 4, depth_tokens: 4096 },
      { metric: "output_tps", value: 90.5 },
    ]);
  });

  it("takes the depth as the prompt of a test that loads the context", async () => {
    const entry = {
      concurrency: 2,
      context_size: 8192,
      prompt_size: 512,
      response_size: 32,
      is_context_prefill_phase: true,
      pp_throughput: { mean: 900, std: 1, values: [899, 901] },
      pp_req_throughput: { mean: 500, std: 1 },
      tg_throughput: null,
    };
    expect(figuresOf(await readText({ latency_mode: "api", model: "tiny", benchmarks: [entry] }))).toMatchObject([
      { value: 500, target: null, input_tokens: 8192, depth_tokens: 0, settings: { prefix_caching: "on" } },
      { value: 900, target: "all_streams", stats: { n: 2 } },
    ]);
  });

  it("leaves out a prefill speed that was timed to an empty chunk", async () => {
    const reading = await readText(
      `${SINGLE}| tiny | pp1024 | 102400.00 ± 1.00 | 12.00 ± 1.00 | 10.00 ± 1.00 | 500.00 ± 2.00 |\n`,
    );
    expect(figuresOf(reading)).toMatchObject([
      {
        metric: "ttft_s",
        value: 0.5,
        warnings: [
          { code: "prefill-left-out", metrics: ["prefill_tps"], source: { key: expect.stringMatching(/^t\/s/) } },
        ],
      },
    ]);
  });
});

it("warns where the server did not keep the context", async () => {
  const codesAt = async (ttft: number): Promise<string[] | undefined> => {
    const { runs } = await readText(`model,test_name,t_s_mean,e2e_ttft_mean
tiny-1b,ctx_pp @ d8192,2000,4100
tiny-1b,pp512 @ d8192,120,${ttft}
`);
    return runs[0]?.warnings.map(({ code }) => code);
  };
  expect([await codesAt(4300), await codesAt(300)]).toEqual([["cache-missed"], []]);
});
