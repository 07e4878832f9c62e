import { expect, test } from "vitest";
import type { Measurement } from "@/lib/results/reading";
import type { DraftMeasurement, DraftPoint } from "../draft";
import { normaliseMeasurement } from "./measurement";
import { normalisePoint } from "./point";
import { normaliseRuns } from "./runs";

const source = { at: "/a", key: "a", written: "1" };

function pointWith(figures: Record<string, number>, workload: Partial<DraftPoint> = {}): DraftPoint {
  return { ...workload, measurements: Object.entries(figures).map(([metric, value]) => ({ metric, value, source })) };
}

test.each<[Partial<DraftMeasurement>, Partial<Measurement>]>([
  [
    { value: 1, stats: { mean: 2, p50: 3 } },
    { value: 3, value_is: "p50" },
  ],
  [
    { value: 1, stats: { mean: 2 } },
    { value: 2, value_is: "mean" },
  ],
  [
    { value: 1, stats: { min: 0.5, max: 9 } },
    { value: 1, value_is: "bare" },
  ],
  [{ stats: { min: 2, max: 4 } }, { value: 3, value_is: "range" }],
  [{ stats: { p95: 4 } }, { value: 4, value_is: "p95" }],
  [
    { unit: "ms", stats: { mean: 314.74, n: 5 } },
    { value: 0.31474, stats: { mean: 0.31474, n: 5 } },
  ],
  [
    { metric: "output_tps", value: 100, devices: 4 },
    { value: 400, basis: "derived" },
  ],
])("the figure %j", (draft, expected) => {
  expect(normaliseMeasurement({ metric: "ttft_s", source, ...draft })).toMatchObject(expected);
});

test("a missing figure is not zero, and a unit of another kind is refused", () => {
  expect(normaliseMeasurement({ metric: "ttft_s", source, value: Number.NaN, stats: { sd: 1 } })).toBeNull();
  expect(() => normaliseMeasurement({ metric: "ttft_s", source, value: 1, unit: "W" })).toThrow(/at \/a/);
});

test.each<[Record<string, number>, Partial<DraftPoint>, number | null]>([
  [{ decode_tps: 50 }, {}, 1],
  [{ decode_tps: 50, output_tps: 45 }, {}, 1],
  [{ tpot_s: 0.02, output_tps: 45 }, {}, 1],
  [{ decode_tps: 50, output_tps: 65 }, {}, null],
  [{ output_tps: 45 }, {}, null],
  [{ decode_tps: 50 }, { request_rate: 2 }, null],
  [{ decode_tps: 50 }, { many_streams: true }, null],
  [{ decode_tps: 50 }, { concurrency: -1 }, null],
  [{ request_rps: 0.5, e2e_s: 2 }, {}, 1],
  [{ request_rps: 2, e2e_s: 2 }, {}, null],
])("the concurrency of %j at %j is taken to be %s", (figures, workload, concurrency) => {
  const point = normalisePoint(pointWith(figures, workload), []);
  expect(point).toMatchObject({ concurrency, concurrency_assumed: concurrency === 1, phase: "warm" });
});

test.each<[DraftPoint, [string, number][]]>([
  [pointWith({ tpot_s: 0.02 }), [["decode_tps", 50]]],
  [pointWith({ tpot_s: 0.02, decode_tps: 48 }), []],
  [pointWith({ e2e_tps: 40 }, { concurrency: 1 }), [["output_tps", 40]]],
  [pointWith({ e2e_tps: 40 }, { concurrency: 4 }), []],
  [{ measurements: [{ metric: "tpot_s", stats: { p99: 0.1 }, source }] }, []],
  [
    {
      concurrency: 4,
      lockstep: true,
      measurements: [{ metric: "output_tps", target: "decode_phase", value: 80, source }],
    },
    [["decode_tps", 20]],
  ],
])("only what is exact is derived: %#", (draft, expected) => {
  const derived = normalisePoint(draft, []).measurements.filter(({ basis }) => basis === "derived");
  expect(derived.map(({ metric, value }) => [metric, value])).toEqual(expected);
});

test("drafts of one day are one run, and a run of zeros has failed", () => {
  const drafts = [
    { at: "/0", date: "2026-03-14 08:00", points: [pointWith({ decode_tps: 50 })] },
    { at: "/1", date: "2026-03-14 09:00", points: [pointWith({ decode_tps: 51 })] },
    { at: "/2", date: "2026-03-15", points: [pointWith({ decode_tps: 0 })] },
  ];
  expect(normaliseRuns([{ format: "test", member: null, drafts }], {}, {}, [])).toMatchObject([
    { at: "/0", status: "ok", points: [{}, {}] },
    { at: "/2", status: "failed", points: [] },
  ]);
});

test("several days in an unknown order are refused", () => {
  const drafts = ["03/04/2026", "05/04/2026"].map((date) => ({ at: "line 2", date, points: [] }));
  expect(() => normaliseRuns([{ format: "test", member: null, drafts }], {}, {}, [])).toThrow(/month first.*line 2/);
});
