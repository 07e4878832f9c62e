import { describe, expect, it } from "vitest";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";
const decode_tps = 30.5;

async function stated(key, content) {
  return firmFiguresOf(await readText(content, { formats: [] }), "decode_tps").map((figure) => figure[key] ?? null);
}

function labelled(...labels) {
  return labels.map((label) => ({ model, label, decode_tps }));
}

describe("the load in a label", () => {
  it.each([
    [
      ["r1", "c5", "s4"],
      [1, 1, 1],
    ],
    [
      ["c01", "c02", "c03"],
      [1, 1, 1],
    ],
    [["1 concurrent user, 1024 input tokens"], [1]],
    [["8 concurrent requests 512 input tokens"], [8]],
    [["bench -c 64"], [null]],
    [["K4 concurrent=8"], [8]],
    [["chatcmpl-cvGqBemM90b5giX7kLmNoPqRsT"], [1]],
  ])("of %j is %j", async (labels, loads) => {
    expect(await stated("concurrency", labelled(...labels))).toEqual(loads);
  });

  it("is not the size of a prompt's chunks, which is a variant", async () => {
    const rows = labelled("n_batch=128", "n_batch=1024");
    expect(await stated("concurrency", rows)).toEqual([1, 1]);
    expect(await stated("settings", rows)).toEqual([{ variant: "nbatch 128" }, { variant: "nbatch 1024" }]);
  });

  it("is a letter and a number only in a file that speaks of streams", async () => {
    const rows = labelled("c1", "c4");
    expect(await stated("concurrency", rows)).toEqual([]);
    expect(await stated("concurrency", { title: "Concurrency sweep", rows })).toEqual([1, 4]);
  });
});

describe("the load", () => {
  it("may be named in the heads of columns", async () => {
    const file = "Metric,1 concurrency,8 concurrency\nDecode tok/s,30.5,20.5\nMean TTFT (ms),90.5,300.5";
    expect(await stated("concurrency", file)).toEqual([1, 8]);
  });

  it("is in doubt if one client's batch multiplies the speed", async () => {
    const rows = [1, 16].map((batch) => ({ model, concurrency: 1, batch, decode_tps: 30.5 * batch }));
    expect(await stated("concurrency", rows)).toEqual([]);
  });
});

describe("a request is cold", () => {
  it("if it says so with a 1", async () => {
    expect(
      await stated(
        "phase",
        [1, 2].map((run) => ({ model, run, cold: 1, decode_tps })),
      ),
    ).toEqual(["cold", "cold"]);
  });

  it("if it is a numbered `warm` under a heading of warm-ups", async () => {
    const rows = (name) => `  ${name}-1  decode=30.5 tok/s\n  ${name}-2  decode=31.5 tok/s`;
    const log = `Model: ${model}\n=== warmups (2) ===\n${rows("warm")}\n\n=== measured (2) ===\n${rows("run")}`;
    expect(await stated("phase", log)).toEqual(["cold", "cold", "warm", "warm"]);
  });
});

describe("lengths", () => {
  it.each(["passed 68/70", "gsm8k", "x86_64"])("are not in the label %s", async (label) => {
    expect(await stated("input_tokens", labelled(label))).toEqual([null]);
  });

  it("are a pair of round numbers", async () => {
    expect(await stated("input_tokens", labelled("chat 1024/256"))).toEqual([1024]);
  });

  it("may be lettered", async () => {
    const rows = labelled("p512-o128", "p512-o32");
    expect([await stated("output_tokens", rows), await stated("settings", rows)]).toEqual([
      [128, 32],
      [{}, {}],
    ]);
  });

  it("are those of a part's own list of results", async () => {
    const part = (prompt_tokens) => ({ mean_decode_tps: decode_tps, rows: [{ prompt_tokens, decode_tps }] });
    const lengths = await stated("input_tokens", { model, decode: part(45), prefill: part(9000) });
    expect(lengths).toEqual([45, 45, 9000, 9000]);
  });

  it("follow statistics in a line", async () => {
    const line = "decode=30.5 tok/s  itl p50/p95=24/25ms  ttft=9.5s  (in=9000)";
    expect(await stated("input_tokens", `Model: ${model}\n${line}`)).toEqual([9000]);
  });

  it("head the columns of a second table", async () => {
    const file = `model,decode_tps,size\n${model},30.5,7\n\n# Decode tok/s\nmodel,ctx=256,ctx=512\n${model},33.5,32.5`;
    expect(await stated("input_tokens", file)).toEqual([null, 256, 512]);
  });

  it("may have words after them", async () => {
    expect(await stated("output_tokens", { model, output_tokens: "128 per request", decode_tps })).toEqual([128]);
  });

  it("are no limit that is longer than any reply", async () => {
    expect(await stated("output_tokens", { model, max_tokens: 262_144, decode_tps })).toEqual([null]);
  });

  it("count the prompt if a speed times the TTFT gives them", async () => {
    const rows = [2, 8].map((ttft_s) => ({ model, tokens: 500 * ttft_s, ttft_s, tps: 500 }));
    expect(figuresOf(await readText(rows), "ttft_s")).toMatchObject([{ input_tokens: 1000 }, { input_tokens: 4000 }]);
  });
});

describe("names", () => {
  it("add the size to a family that has several", async () => {
    const file = "model family,params,decode_tps\nQwen3,8B,50.5\nQwen3,32B,15.5";
    expect(await stated("model", file)).toEqual(["qwen3-8b", "qwen3-32b"]);
  });

  it("take an engine from a field of any name", async () => {
    expect(await stated("engine", { model, tested_with: "vLLM", decode_tps })).toEqual(["vLLM"]);
  });

  it("take no list of flags for a processor", async () => {
    expect(await stated("hardware", { model, cpu: "NEON = 1", decode_tps })).toEqual([null]);
  });
});
