import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const TABLE = "| Decode tok/s | TTFT (ms) |\n|-|-|\n| 30.5 | 410 |";

async function figureUnder(text, table = TABLE) {
  return figuresOf(await readText(`# Speed\n\n${text}\n\n## Results\n\n${table}`), "decode_tps")[0];
}

describe("lengths in a report's text", () => {
  it.each([
    ["We send a 2,048-token prompt and generate exactly 128 tokens.", 2048, 128],
    ["Workload: 700 prompt tokens, 300 output tokens", 700, 300],
    ["```\nbench.py --input-len 1024 --output-len 256\n```", 1024, 256],
    ["## Method\n\n- random requests, 4096 in / 512 out", 4096, 512],
    ["Each reply has max_tokens=200.", null, 200],
    ["We tried a 512-token prompt and an 8192-token prompt.", null, null],
    ["Input lengths 512, 2048 and 8192 were tried.", null, null],
    ["We did not test a 32k-token prompt.", null, null],
    ["Each request has a 200-token system prompt.", null, null],
    ["Warm-up uses a 64-token prompt.", null, null],
    ["Prompts are up to 4096 input tokens. We generated 12,800 output tokens in total.", null, null],
    ["Short tests use a 128-token prompt; the others use 8192.", null, null],
    ["serve --max-batch-input-tokens 8192", null, null],
    ["With 4096 prompt tokens it drops to 12.5 tok/s.", null, null],
  ])("%s", async (text, input_tokens, output_tokens) => {
    expect(await figureUnder(text)).toMatchObject({ input_tokens, output_tokens, evidence: "stated" });
  });

  it("yield to a column", async () => {
    const table = "| Prompt tokens | Decode tok/s |\n|-|-|\n| 4000 | 30.5 |";
    expect(await figureUnder("We send a 512-token prompt.", table)).toMatchObject({ input_tokens: 4000 });
  });

  it("hold for their own section", async () => {
    const report = [512, 8192].map(
      (length, at) => `## Test ${at + 1}\n\nA ${length}-token prompt.\n\n${TABLE.replace("30.5", `3${at}.5`)}`,
    );
    const figures = figuresOf(await readText(report.join("\n\n")), "decode_tps");
    expect(figures.map(({ input_tokens }) => input_tokens)).toEqual([512, 8192]);
  });

  it("are read in a JSON file's note too", async () => {
    const file = { method: "random, 900 input tokens", rows: [{ model: "gemma3:12b", decode_tps: 30.5 }] };
    expect(figuresOf(await readText(file))).toMatchObject([{ input_tokens: 900 }]);
  });

  it("are no part of the file's shape", async () => {
    const [bare, explained] = await Promise.all(
      [TABLE, `A 512-token prompt.\n\n${TABLE}`].map((text) => readText(text)),
    );
    expect(explained.mapping.shape).toBe(bare.mapping.shape);
  });
});

it("a load that only the text mentions is a guess, and not one user", async () => {
  expect(await figureUnder("All runs are at concurrency 8.")).toMatchObject({ concurrency: 8, evidence: "guessed" });
});

describe("a model that only the text names", () => {
  it.each([
    ["We ran google/gemma-3-12b-it on our desk.", "gemma-3-12b-it"],
    ["We ran Qwen3-8B, with Qwen3-0.6B-DFlash beside it.", "qwen3-8b"],
    ["We ran Qwen3-8B and Qwen3-14B.", null],
    ["We like Qwen.", null],
    ["Ours is a fine-tune of Qwen3-8B.", null],
    ["Answers were judged by Llama-3.1-70B.", null],
  ])("%s", async (text, model) => {
    expect(await figureUnder(text)).toMatchObject({ model });
  });

  it("is that of the table's own section", async () => {
    const report = ["Qwen3-8B", "Qwen3-14B"].map(
      (name, at) => `## Part ${at + 1}\n\nHere we load ${name} again.\n\n${TABLE.replace("30.5", `3${at}.5`)}`,
    );
    const figures = figuresOf(await readText(report.join("\n\n")), "decode_tps");
    expect(figures.map(({ model }) => model)).toEqual(["qwen3-8b", "qwen3-14b"]);
  });

  it("may stand in a command", async () => {
    const file = { cmd: "llama-server -m gemma-3-12b-it-Q6_K.gguf -ngl 99", decode_tps: 30.5 };
    expect(figuresOf(await readText(file))).toMatchObject([{ model: "gemma-3-12b-it", quant: "Q6_K" }]);
  });
});

it.each(["ub=512 was the first config that we tried.", "ub=512 d=0 287.1 t/s"])(
  "%s states no setting",
  async (text) => {
    expect((await figureUnder(text)).settings).toEqual({});
  },
);
