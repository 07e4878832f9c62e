import { expect, it } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const insert = (values: string): string =>
  `INSERT INTO llama_bench (model_filename, gpu_info, n_prompt, n_gen, avg_ts) VALUES (${values});\n`;

it("reads SQL statements, past log lines", async () => {
  const first = insert("'Tiny-1B-Q8_0.gguf', 'RTX 3090, RTX 3090', '512', '0', '900.5'");
  const text = `CREATE TABLE IF NOT EXISTS llama_bench (\n  avg_ts REAL\n);\n\n${first}working\n${insert("'Tiny-1B-Q8_0.gguf', 'RTX 3090, RTX 3090', 0, 128, 70.25")}`;
  const reading = await readText(text);
  expect(reading.runs).toMatchObject([{ model: "tiny-1b", device_count: 2 }]);
  expect(figuresOf(reading)).toMatchObject([
    { metric: "prefill_tps", value: 900.5 },
    { metric: "decode_tps", value: 70.25 },
  ]);
  await expect(readText(text.slice(0, -5))).rejects.toThrow(/cut off/);
});

it("reads a column for each build that a table compares", async () => {
  const reading = await readText(`| Model | Microbatch | Test | t/s master | t/s (PR) | Speedup |
|---|---|---|---|---|---|
| llama 8B Q4_0 | 16 | tg64@pp512 | 30.10 ± 0.10 | 33.20 ± 0.20 | 1.10 |
`);
  expect(figuresOf(reading)).toMatchObject([
    { metric: "decode_tps", value: 30.1, depth_tokens: 512, settings: { variant: "master", microbatch: "16" } },
    { metric: "decode_tps", value: 33.2, depth_tokens: 512, settings: { variant: "PR" } },
  ]);
});

it("takes a column's engine from its heading", async () => {
  const { runs } = await readText("| test | t/s (llama.cpp) | t/s (ik_llama.cpp) |\n|--|--|--|\n| tg128 | 9 | 11 |\n");
  expect(runs.map(({ engine }) => engine)).toEqual(["llama.cpp", "ik_llama.cpp"]);
});

it("does not take a deviation for a build", async () => {
  const reading = await readText("| test | t/s mean | t/s sd |\n|---|---|---|\n| tg128 | 30.1 | 0.2 |\n");
  expect(reading.formats).not.toContain("llama-bench");
});

it("reads a row whose tensor pattern holds pipes", async () => {
  const reading = await readText(`| model | backend | ot | test | t/s |
| --- | --- | --- | --- | --- |
| llama 8B Q4_0 | CUDA | blk.(1|2|3).ffn=CPU | tg128 | 21.00 ± 0.10 |
`);
  expect(figuresOf(reading)).toMatchObject([{ value: 21, settings: { tensor_buft_overrides: "blk.(1|2|3).ffn=CPU" } }]);
});

it("reads a quoted table without outer pipes", async () => {
  const reading = await readText("> model | test | t/s\n> -- | -- | --\n> llama 8B Q4_0 | tg128 | 21.00 ± 0.10\n");
  expect(figuresOf(reading)).toMatchObject([{ model: "llama-8b", metric: "decode_tps", value: 21 }]);
});

it("sees that threads vary although progress lines part the records", async () => {
  const record = { model_filename: "tiny.gguf", backends: "CUDA", n_prompt: 0, n_gen: 128, avg_ts: 50 };
  const lines = [4, 8].map((n_threads) => `llama-bench: starting\n${JSON.stringify({ ...record, n_threads })}\n`);
  const { runs } = await readText(lines.join(""));
  expect(runs.map(({ settings }) => settings.n_threads)).toEqual(["4", "8"]);
});

it("finds the build below a verbose log, and passes over a shortened file name", async () => {
  const reading = await readText(`llama-bench -m ...00001-of-00002.gguf
| model | size | params | backend | test | t/s |
| --- | --- | --- | --- | --- | --- |
| llama ?B F16 | 30.00 MiB | 15.00 M | CPU | tg128 | 900.00 ± 1.00 |
llama_perf_context_print: load time = 5.00 ms

build: abc1234 (7000)
`);
  expect(reading.runs).toMatchObject([{ model: "llama-15m", engine_version: "b7000" }]);
});

it("reads names with full-width letters and no-break spaces", async () => {
  const rig = { backends: "ＢＬＡＳ", cpu_info: "MKL,\u00a0Xeon 9" };
  const { runs } = await readText({ ...rig, model_filename: "tiny.gguf", n_prompt: 0, n_gen: 8, avg_ts: 50 });
  expect(runs).toMatchObject([{ hardware: "Xeon 9", settings: { backend: "cpu" } }]);
});
