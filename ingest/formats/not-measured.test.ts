import { expect, test } from "vitest";
import { METRIC_IDS } from "@/lib/metrics/metrics";
import type { Reading } from "@/lib/results/reading";
import { readText } from "@/test/read-text";
import { originStated } from "./not-measured";

/** Each run's figures, and the metrics that it marks. */
function marksOf({ runs }: Reading): [number[], string[] | undefined][] {
  return runs.map(({ points, warnings }) => [
    points.flatMap(({ measurements }) => measurements.map(({ value }) => value)),
    warnings.find(({ code }) => code === "not-measured")?.metrics,
  ]);
}

test.each([
  ["status", "Projected", ""],
  ["source", "extrapolated from the 8B run", ""],
  ["kind", "vendor-estimate", ""],
  ["type", "synthetic", "series"],
  ["Status", "not yet measured", ""],
  ["is_simulated", "yes", ""],
  ["measured", false, ""],
  ["notes", "estimated from bandwidth", ""],
])("%s: %s marks a result", (key, value, parent) => {
  expect(originStated(key, value, parent)).toBe("not measured");
});

test.each([
  ["type", "synthetic", "dataset"],
  ["data_source", "synthetic", ""],
  ["source", "synthetic prompts", ""],
  ["synthetic", true, "config"],
  ["estimated", true, "usage"],
  ["tokens_estimated", true, ""],
  ["method", "estimated token counts", ""],
  ["source", "our own run; the curve is interpolated", ""],
  ["notes", "faster than projected", ""],
])("%s: %s marks nothing under %j", (key, value, parent) => {
  expect(originStated(key, value, parent)).toBeNull();
});

test("a marked flat row stays apart from the measured rows of its setup", async () => {
  const rows = ["measured,1,50.5", "projected,2,41.5", "measured,4,30.5 (est.)", "measured,8,20.5"];
  const reading = await readText(
    `model,metric,kind,users,value\n${rows.map((row) => `tiny-1b,decode_tps,${row}\n`).join("")}`,
  );
  expect(marksOf(reading)).toEqual([
    [[50.5, 20.5], undefined],
    [[41.5], METRIC_IDS],
    [[30.5], ["decode_tps"]],
  ]);
  expect(reading.runs.map(({ settings }) => settings)).toEqual([{}, {}, {}]);
});

test("the mark of an exported row is kept, and stays on that row", async () => {
  const warnings = JSON.stringify([{ code: "not-measured", message: "Projected.", metrics: ["decode_tps"] }]);
  const row = { model: "tiny-1b", metric: "decode_tps" };
  expect(
    marksOf(
      await readText([
        { ...row, value: 50.5 },
        { ...row, value: 41.5, warnings },
      ]),
    ),
  ).toEqual([
    [[50.5], undefined],
    [[41.5], ["decode_tps"]],
  ]);
});

test("inference takes a mark from a record, from above it and from a cell", async () => {
  const series = [
    {
      model: "tiny-1b",
      status: "ok",
      points: [
        { estimated: false, decode_tps: 50.5 },
        { estimated: true, decode_tps: 41.5 },
      ],
    },
    { model: "tiny-3b", status: "simulated", points: [{ estimated: false, decode_tps: 30.5 }] },
  ];
  const reading = await readText({ series });
  expect(marksOf(reading)).toEqual([
    [[50.5], undefined],
    [[41.5], METRIC_IDS],
    [[30.5], METRIC_IDS],
  ]);
  expect(reading.runs.map(({ settings }) => settings)).toEqual([{}, {}, {}]);
  expect(marksOf(await readText("model,decode_tps,ttft_s\ntiny-1b,50.5,0.2\ntiny-1b,131 (est.),0.3\n"))).toEqual([
    [[50.5, 0.2], undefined],
    [[131, 0.3], ["decode_tps"]],
  ]);
});

test("a tool's record is marked by its own field or by its wrapper's", async () => {
  const record = { model_filename: "tiny-1b.gguf", n_prompt: 0, n_gen: 64, avg_ts: 41.5 };
  expect(marksOf(await readText([{ ...record, status: "projected" }]))).toEqual([[[41.5], METRIC_IDS]]);
  expect(marksOf(await readText([{ measured: false, record }]))).toEqual([[[41.5], METRIC_IDS]]);
});
