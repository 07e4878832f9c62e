import { expect, test } from "vitest";
import { figuresOf, firmFiguresOf, readText } from "@/test/read-text";

function table(...rows: string[]): string {
  const [header = "", ...body] = rows.map((row) => `| ${row.replaceAll(",", " | ")} |\n`);
  return [header, header.replace(/[^|\n]+/g, "---"), ...body].join("");
}

test("limits, tallies and offered rates are no figures or lengths, in any language", async () => {
  const reading = await readText(
    table("p95 TTFT sous,rate (req/s),finis,output tok/s", "1 s,0.5,200/200,61", "5 s,2,300/300,240"),
  );
  expect(firmFiguresOf(reading)).toMatchObject([
    { metric: "output_tps", value: 61, request_rate: 0.5, input_tokens: null },
    { metric: "output_tps", value: 240, request_rate: 2, input_tokens: null },
  ]);
});

test("a column that is ticked or empty is a setting, and a sweep's numbered columns are lengths", async () => {
  const reading = await readText(
    `## PP sweep\n${table("model,tuned,8,64,256", "tiny-1b,,90.5,400.5,nan", "tiny-1b,1,95.5,**450.5**,800.5")}`,
  );
  expect(
    firmFiguresOf(reading, "prefill_tps").map(({ settings, input_tokens, value }: Record<string, unknown>) => [
      settings,
      input_tokens,
      value,
    ]),
  ).toEqual([
    [{}, 8, 90.5],
    [{}, 64, 400.5],
    [{ tuned: "1" }, 8, 95.5],
    [{ tuned: "1" }, 64, 450.5],
    [{ tuned: "1" }, 256, 800.5],
  ]);
});

test("of two columns that name engines, the one that always does is the engine", async () => {
  const { runs } = await readText(
    "model,backend,tool,decode_tps\ntiny-1b,CUDA,llama-bench,50.5\ntiny-1b,Ollama CUDA,Ollama,41.5\n",
  );
  expect(runs.map(({ engine, settings }) => [engine, settings])).toEqual([
    ["llama.cpp", { backend: "cuda" }],
    ["Ollama", { backend: "cuda" }],
  ]);
});

test("a batch of 4x is four streams", async () => {
  const reading = await readText(table("batch,aggregate tok/s", "1x,50.5", "4x,160.5"));
  expect(firmFiguresOf(reading, "output_tps")).toMatchObject([{ concurrency: 1 }, { concurrency: 4 }]);
});

test("a forecast beside the measured figure is left out", async () => {
  const reading = await readText(
    table("model,predicted tok/s,measured decode tok/s", "tiny-1b,70.5,50.5", "tiny-3b,40.5,30.5"),
  );
  expect(firmFiguresOf(reading)).toMatchObject([{ value: 50.5 }, { value: 30.5 }]);
});

test("levels that begin with off are no trials, and an arrow's remark is no part of a figure", async () => {
  const rows = ["off,10.5", "1,15.5", "2,18.5", "3,**20.5** ← best", "4,16.5", "5,9.5"];
  const { runs } = await readText(table("lookahead,decode tok/s", ...rows));
  expect(runs).toHaveLength(6);
  expect(runs[3]).toMatchObject({ settings: { lookahead: "3" }, points: [{ measurements: [{ value: 20.5 }] }] });
});

test.each([
  ["Local LLMs", "TTFT", "ttft_s"],
  ["Speculative decoding", "tok/s", "decode_tps"],
])("the title %s says nothing of %s", async (title, column, metric) => {
  const reading = await readText(`## ${title}\n${table(`model,${column}`, "tiny-1b,60.5")}`);
  expect([reading.questions.length, firmFiguresOf(reading, metric)]).toEqual([1, []]);
});

test("rows that differ in their pipeline stages are not pooled", async () => {
  const { runs } = await readText(table("pp,decode tok/s", "1,50.5", "2,41.5"));
  expect(runs.map(({ settings }) => settings)).toEqual([{ pp: "1" }, { pp: "2" }]);
});

test("a ratio among the columns of setups does not hide their speeds", async () => {
  const reading = await readText(`## Prefill (t/s)\n${table("depth,f16,q8,q8 / f16,Δ q8", "0,900.5,880.5,0.98x,-2%")}`);
  expect(firmFiguresOf(reading).map(({ value }) => value)).toEqual([900.5, 880.5]);
});

test("percentiles of nothing named are guesses", async () => {
  const reading = await readText(
    table("users,p50,p95,output tok/s", "1,684 ms,1512 ms,40.5", "8,1244 ms,2352 ms,160.5"),
  );
  expect([reading.questions[0]?.path, firmFiguresOf(reading, "e2e_s")]).toEqual(["p50", []]);
});

test.each([
  ["Model: our-own", "our-own"],
  ["model: our-own", null],
])("a fenced %s above a table gives the model %s", async (line, model) => {
  const { runs } = await readText(`# Run\n\n\`\`\`\n${line}\n\`\`\`\n\n${table("users,TTFT ms", "1,90.5")}`);
  expect(runs).toMatchObject([{ model }]);
});

async function firm(content: string, key: string): Promise<unknown[]> {
  return firmFiguresOf(await readText(content), "decode_tps").map((figure) => figure[key]);
}

test("a first column whose words the speeds follow keeps the rows apart, whatever its header", async () => {
  const reading = await readText(table("Path,decode tok/s", "fused,99.5", "composed,41.5"));
  expect(figuresOf(reading)).toMatchObject([
    { evidence: "guessed", settings: { path: "fused" } },
    { evidence: "guessed", settings: { path: "composed" } },
  ]);
  expect(await firm(table("Path,decode tok/s", "a.json,99.5", "b.json,41.5"), "settings")).toEqual([{}, {}]);
  expect(await firm(table("Run,decode tok/s", "first,41.5", "second,99.5"), "settings")).toEqual([{}, {}]);
});

test("a column of cards is the hardware, whatever its header", async () => {
  expect(await firm(table("gpu_id,decode_tps", "rtx-3090,90.5", "rtx-4090,110.5"), "hardware")).toEqual([
    "NVIDIA GeForce RTX 3090",
    "NVIDIA GeForce RTX 4090",
  ]);
});

test("a column with crosses in it is a switch", async () => {
  const content = table("model,tuned,decode_tps", "tiny-1b,,90.5", "tiny-1b,X,95.5");
  expect(figuresOf(await readText(content)).map(({ settings }) => settings)).toEqual([{}, { tuned: "X" }]);
});

test("a small batch in a mode's name is the load, and a large one is not", async () => {
  const sums = async (...modes: string[]): Promise<unknown[]> => {
    const rows = modes.map((mode, at) => ({ mode, aggregate_tps: 50.5 * (at + 1) }));
    return figuresOf(await readText(rows)).map(({ concurrency }) => concurrency);
  };
  expect(await sums("static batch 1", "static batch 8")).toEqual([1, 8]);
  expect(await sums("eager batch 2K", "eager batch 4K")).not.toContain(4096);
});

test("the line that leads up to a table gives its phase or load, and that table's only", async () => {
  const part = (speed: number): string => table("run,decode tok/s", `1,${speed}`);
  expect(await firm(`Warm-up:\n\n${part(30.5)}\nThen it ran.\n\n${part(33.5)}`, "phase")).toEqual(["cold", "warm"]);
  expect(await firm(`With 8 users:\n\n${part(30.5)}`, "concurrency")).toEqual([8]);
  expect(await firm(`It failed under\n8 users:\n\n${part(30.5)}`, "concurrency")).toEqual([1]);
});

test("a figure in HTML's emphasis is read", async () => {
  expect(await firm(table("model,decode_tps", "tiny-1b,<span style='color:red'>90.5</span>"), "value")).toEqual([90.5]);
});

test("a denial or a sentence is no name", async () => {
  expect(await firm("GPU: None (CPU-only mode)\nDecode: 9.5 tok/s\n", "hardware")).toEqual([null]);
  const row = "whichever one the other team had been using,9.5";
  expect(await firm(table("Model,decode_tps", row), "model")).toEqual([null]);
});
