import { expect, test } from "vitest";
import { figuresOf, readText } from "@/test/read-text";

const model = "gemma3:12b";

test.each([
  ["status_code", 200, 429, "status_code: 429"],
  ["http_status", 200, 500, "http_status: 500"],
  ["exit_code", 0, 137, "exit_code: 137"],
  ["success", 1, 0, "success: 0"],
  ["timeout", false, true, "timeout: true"],
  ["is_error", false, true, "is_error: true"],
  ["finish_reason", "stop", "error", "error"],
])("a request that failed by its %s is a failed run, and its time no latency", async (key, good, bad, reason) => {
  const reading = await readText([
    { model, [key]: good, latency_s: 2.5, output_tokens: 100 },
    { model, [key]: bad, latency_s: 0.05 },
  ]);
  expect(figuresOf(reading, "e2e_s")).toMatchObject([{ value: 2.5, evidence: "stated" }]);
  expect(reading.runs.map((run) => run.reason)).toEqual([null, reason]);
});

test("any of a record's outcomes can fail it", async () => {
  const { runs } = await readText({ model, status: "done", exit_code: 1, decode_tps: 30.5 });
  expect(runs.map(({ status }) => status)).toEqual(["failed"]);
});

test.each([
  ["a status of 0 or 1", "status"],
  ["a count of failures among many requests", "failed"],
])("%s fails no run", async (_, key) => {
  const { runs } = await readText([0, 1].map((value) => ({ model, requests: 100, [key]: value, decode_tps: 30.5 })));
  expect(runs.map(({ status }) => status)).toEqual(["ok"]);
});

test("an option that is off fails no run", async () => {
  expect((await readText({ model, http: false, decode_tps: 30.5 })).runs).toMatchObject([{ status: "ok" }]);
});

test("timeouts count as failed requests", async () => {
  expect(figuresOf(await readText({ model, requests: 10, timeouts: 7, decode_tps: 30.5 }))).toMatchObject([
    { completed: 3, failed: 7 },
  ]);
});

test.each([
  ["a mock", { model, mock: true, decode_tps: 30.5 }],
  ["a dry run", { model, dry_run: true, decode_tps: 30.5 }],
  ["a table of estimates", `## Estimated speed\n\n| Model | Decode tok/s |\n|---|---|\n| ${model} | 30.5 |`],
])("%s is marked as not measured", async (_, content) => {
  expect((await readText(content)).runs[0].warnings.map(({ code }) => code)).toEqual(["not-measured"]);
});

test.each(["Requests: 100 (98 ok, 2 failed)", "98 succeeded, 2 failed"])(
  "%s counts requests, and fails no run",
  async (line) => {
    const reading = await readText(`Model: ${model}\n${line}\nDecode: 30.5 tok/s\n`);
    expect(figuresOf(reading)).toMatchObject([{ status: "ok", completed: 98, failed: 2 }]);
  },
);
