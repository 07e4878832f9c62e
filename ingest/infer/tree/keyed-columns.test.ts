import { describe, expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

function table(title: string, header: string, row: string): string {
  return `# gemma-3-12b\n\n## ${title}\n\n|${header}|\n|${header.replace(/[^|]+/g, "-")}|\n|${row}|`;
}

describe("columns that are levels", () => {
  it("are one figure, which is a sum if it grows", async () => {
    const reading = await readText(table("Results", "Engine|1 user|4 users", "vLLM|40.5 tok/s|140.5 tok/s"));
    expect(figuresOf(reading, "output_tps")).toMatchObject([
      { concurrency: 1, value: 40.5 },
      { concurrency: 4, value: 140.5 },
    ]);
  });

  it("raise one question where nothing names the figure", async () => {
    const file = "model,1 user,4 users\ngemma-3-12b,40.5,30.5";
    expect((await readText(file)).questions.map(({ path }) => path)).toEqual(["*"]);
    const mapping = { version: 1, shape: "", fields: { "*": { as: "metric", metric: "decode_tps", unit: "tok/s" } } };
    expect(figuresOf(await readText(file, { mapping })).map(({ concurrency }) => concurrency)).toEqual([1, 4]);
  });
});

describe("a table's title", () => {
  it("does not name the figure by a word inside a model's name", async () => {
    const reading = await readText(table("gemma-3-12b-no-decode-split", "Run|tok/s", "1|30.5"));
    expect(figuresOf(reading, "decode_tps")).toEqual([]);
  });
});

describe("columns that are setups", () => {
  it("outrank the quant stated above them", async () => {
    const file = `Quant: BF16\n\n${table("Results", "Users|fp16 TTFT (ms)|AWQ TTFT (ms)", "1|30|20")}`;
    expect(figuresOf(await readText(file)).map(({ quant }) => quant)).toEqual(["F16", "AWQ"]);
  });

  it("may name an engine in mixed case", async () => {
    const file = table("Results", "Users|vLLM TTFT (ms)|SGLang TTFT (ms)", "1|30|20");
    expect(figuresOf(await readText(file)).map(({ engine }) => engine)).toEqual(["vLLM", "SGLang"]);
  });

  it("include the unknown names beside a machine", async () => {
    const reading = await readText(table("Decode speed", "Quant|RTX 4090 24GB|attic", "Q4_K_M|90.5|12.5"));
    expect(figuresOf(reading, "decode_tps").map(({ value }) => value)).toEqual([90.5, 12.5]);
    expect(reading.runs).toHaveLength(2);
  });
});
