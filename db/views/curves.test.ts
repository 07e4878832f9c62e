import { describe, expect, it } from "vitest";
import { measurementsQuery } from "@/lib/api/measurements";
import { present } from "@/lib/present/present";
import { testDatabase } from "@/test/database";
import { read } from "../cache";
import { flatRows } from "../read/flat-rows";

const level = (concurrency, total, more = {}) => ({
  concurrency,
  output_tokens: 256,
  metric: "output_tps",
  value: total,
  ...more,
});
const totals = ({ points }) => points.map(({ x, output_tps }) => [x, output_tps]);

describe("a concurrency curve", () => {
  it("joins one setup's levels from several files", async () => {
    const { storeRows, view } = testDatabase();
    for (const row of [level(8, 200, { input_tokens: 1070 }), level(1, 30), level(32, 250, { input_tokens: 990 })])
      await storeRows(row);
    expect(view("curves").series.map(totals)).toEqual([
      [
        [1, 30],
        [8, 200],
        [32, 250],
      ],
    ]);
  });

  it.each([
    ["context class", { input_tokens: 8192 }],
    ["output class", { output_tokens: 2048 }],
    ["prompt length", { input_tokens: 1200 }],
    ["answer length", { output_tokens: 200 }],
    ["engine version", { engine_version: "2.0", date: "2026-02-01" }],
  ])("is split by %s", async (_, other) => {
    const { storeRows, view } = testDatabase();
    await storeRows(level(1, 30), level(2, 55), level(4, 100), level(1, 20, other), level(4, 60, other));
    const { series } = view("curves");
    expect(series.map(totals)).toEqual([
      [
        [1, 30],
        [2, 55],
        [4, 100],
      ],
      [
        [1, 20],
        [4, 60],
      ],
    ]);
    expect(view("curves", `series=${series[1].series}`).series).toEqual([series[1]]);
  });

  it("puts open-loop points on the offered rate, unless their cap binds", async () => {
    const { storeRows, view } = testDatabase();
    const offered = (request_rate, concurrency, total) => [
      level(concurrency, total, { request_rate }),
      level(concurrency, 0.02, { request_rate, metric: "tpot_s" }),
    ];
    await storeRows(...offered(1, 512, 250), ...offered(2, 512, 500), ...offered(100, 8, 400));
    expect(view("curves", "x=rate").series.map(totals)).toEqual([
      [
        [1, 250],
        [2, 500],
      ],
    ]);
    expect(view("curves", "min_points=1").series.map(totals)).toEqual([[[8, 400]]]);
  });
});

it("fixes the concurrency of a context curve, and counts depth as context", async () => {
  const { storeRows, view } = testDatabase();
  await storeRows(
    { input_tokens: 0, value: 50 },
    { input_tokens: 0, depth_tokens: 4096, value: 40 },
    { concurrency: 4, input_tokens: 2048, value: 9 },
  );
  expect(
    view("curves", "x=context").series.map(({ points }) => points.map(({ x, decode_tps }) => [x, decode_tps])),
  ).toEqual([
    [
      [0, 50],
      [4096, 40],
    ],
  ]);
});

describe("capacity", () => {
  const speeds = (...pairs) => pairs.map(([concurrency, value, more]) => ({ concurrency, value, ...more }));
  const capacityOf = async (rows, query) => {
    const { storeRows, view } = testDatabase();
    await storeRows(...rows);
    return view("capacity", query).rows[0];
  };

  it("stops at the first failing level, even if a higher one passes", async () => {
    expect(await capacityOf(speeds([1, 40], [2, 30], [4, 15], [8, 25]), "min_decode_tps=20")).toMatchObject({
      passes_at: 2,
      fails_at: 4,
      broke: ["decode_tps"],
    });
  });

  it("says when the highest level still passes, or none does", async () => {
    expect(await capacityOf(speeds([1, 40], [2, 30]), "min_decode_tps=20")).toMatchObject({
      passes_at: 2,
      fails_at: null,
      verdict: "Still passing at the highest level tried.",
    });
    expect(await capacityOf(speeds([1, 10], [2, 8]), "min_decode_tps=20")).toMatchObject({
      passes_at: null,
      fails_at: 1,
    });
  });

  it.each([
    [{ p95: 3, p99: 1 }, "p95", null],
    [{ p99: 3 }, "p99", null],
    [{ p90: 1.5 }, "centre", 1],
    [{ p90: 3 }, "p90", null],
  ])("holds TTFT with %j to its %s", async (stats, ttft_stat, passes_at) => {
    expect(await capacityOf([{ metric: "ttft_s", value: 1, ...stats }], "max_ttft_s=2")).toMatchObject({
      ttft_stat,
      passes_at,
    });
  });

  it("does not count a level with failed requests", async () => {
    const rows = speeds([1, 40], [8, 35, { completed: 90, failed: 10 }]);
    expect(await capacityOf(rows, "min_decode_tps=20")).toMatchObject({
      passes_at: 1,
      fails_at: 8,
      broke: ["failed_requests"],
    });
  });

  it("neither passes nor fails a level whose figure is missing", async () => {
    expect(await capacityOf(speeds([1, 40], [8, 35]), "max_ttft_s=2")).toMatchObject({
      passes_at: null,
      fails_at: null,
      verdict: "No usable TTFT was measured at 1 user.",
    });
  });

  it("finds the knee only where growth does not resume", async () => {
    const kneeOf = async (...rates) =>
      (
        await capacityOf(
          rates.map((rate, index) => level(2 ** index, rate)),
          "",
        )
      ).knee_at;
    expect([await kneeOf(20, 40, 80), await kneeOf(20, 40, 42, 41), await kneeOf(20, 21, 80, 160)]).toEqual([
      null,
      2,
      null,
    ]);
  });
});

it("finds the Pareto frontier across setups, whole and per device", async () => {
  const { storeRows, view } = testDatabase();
  const point = (host, device_count, concurrency, total, each) => [
    level(concurrency, total, { host, device_count }),
    level(concurrency, each, { host, device_count, metric: "decode_tps" }),
  ];
  await storeRows(
    ...point("big", 8, 1, 90, 90),
    ...point("big", 8, 16, 800, 50),
    ...point("small", 1, 1, 60, 60),
    ...point("small", 1, 16, 400, 25),
  );
  const frontier = (query) => view("trade-off", query).frontiers.decode_tps.map(({ x, y }) => [x, y]);
  expect(frontier("")).toEqual([
    [90, 90],
    [50, 800],
  ]);
  expect(frontier("per_device=true")).toEqual([
    [90, 11.25],
    [60, 60],
    [50, 100],
    [25, 400],
  ]);
});

it("counts a load where every request failed against capacity, until it is measured again", async () => {
  const { storeRows, view } = testDatabase();
  await storeRows(
    { value: 40 },
    { concurrency: 8, metric: null, value: null, completed: 0, failed: 16 },
    { concurrency: 16, value: 25 },
  );
  expect(view("capacity").rows).toMatchObject([{ passes_at: 1, fails_at: 8, broke: ["failed_requests"] }]);
  await storeRows({ date: "2026-04-01", concurrency: 8, value: 30 });
  expect(view("capacity").rows).toMatchObject([{ passes_at: 16, fails_at: null }]);
});

it("orders capacity by the users served across pages, not by how many levels were tried", async () => {
  const { storeRows, view } = testDatabase();
  const sweep = (host, ...speeds) => speeds.map((value, step) => ({ host, concurrency: 2 ** step, value }));
  await storeRows(...sweep("long", 30, 15, 8, 4, 2), ...sweep("fast", 90, 60, 40), ...sweep("lone", 99));
  const hostAt = (offset, limits = "") => view("capacity", `limit=1&offset=${offset}&${limits}`).rows[0].host;
  expect([0, 1, 2].map((offset) => hostAt(offset))).toEqual(["fast", "long", "lone"]);
  expect(hostAt(0, "min_decode_tps=3")).toBe("long");
});

it("says that a setup serves none only where one user was measured and failed", async () => {
  const { storeRows, view } = testDatabase();
  await storeRows(
    { host: "slow", value: 5 },
    { host: "loaded", concurrency: 32, value: 5 },
    { host: "unknown", metric: "e2e_tps", value: 5 },
  );
  const { rows } = present({ view: "capacity", data: view("capacity") }).table;
  expect(rows.map(([, serves, , why]) => [serves, why])).toEqual([
    ["none", "At 1 user decode speed is 5.00 tok/s."],
    ["under 32", "At 32 users decode speed is 5.00 tok/s."],
    ["–", "No decode speed was measured at 1 user, only 5.00 tok/s end to end."],
  ]);
});

it.each([
  [{ value: "OOM" }, "OOM"],
  [{ metric: undefined, status: "failed", reason: "timeout" }, "timeout"],
  [{ value: 0 }, "Its speeds are zero"],
])("counts a level that gave %j against capacity, also after an export", async (failure, reason) => {
  const [{ db, storeRows, view }, copy] = [testDatabase(), testDatabase()];
  await storeRows({ value: 50 }, { concurrency: 8, value: 40 }, { concurrency: 32, ...failure });
  await copy.store(read(db, () => [...flatRows(db, measurementsQuery.parse({}))]));
  const verdict = expect.stringContaining(`At 32 users the run failed (${reason}).`);
  for (const show of [view, copy.view]) {
    expect(show("capacity").rows).toMatchObject([{ passes_at: 8, fails_at: 32, verdict }]);
    expect(show("leaderboard")).toMatchObject({ rows: [{ rank: 1, figure: { marks: [] } }], failed: [{ reason }] });
  }
});

describe("a later failure", () => {
  const after = async (...rows) => {
    const { storeRows, view } = testDatabase();
    const usual = { engine_version: "0.1", output_tokens: 128 };
    await storeRows(...[1, 8, 16].map((concurrency) => ({ ...usual, concurrency, value: 30 })));
    await storeRows(...rows.map((row) => ({ ...usual, date: "2026-04-01", value: "OOM", ...row })));
    const isMarked = (users) =>
      view("leaderboard", `concurrency=${users}`).rows[0].figure.marks.some(({ code }) => code === "later-failure");
    return { serves: view("capacity").rows[0].passes_at, marked: [1, 8, 16].filter(isMarked) };
  };

  it.each([
    [{ concurrency: 16 }, 8, [16]],
    [{ concurrency: 8, engine_version: "0.2" }, 1, [8]],
    [{ concurrency: 8, output_tokens: 16384 }, 16, []],
    [{ input_tokens: 131072 }, 16, []],
    [{ input_tokens: 131072, concurrency: null }, 16, []],
  ])("at %j counts against its own workload only", async (failure, serves, marked) => {
    expect(await after(failure)).toEqual({ serves, marked });
  });
});

it("draws a context curve whose load is a cap that its requests filled", async () => {
  const { storeRows, view } = testDatabase();
  const capped = (input_tokens, ttft) =>
    Object.entries({ request_rps: 2, e2e_s: 4, ttft_s: ttft }).map(([metric, value]) => ({
      concurrency: 8,
      request_rate: 3,
      input_tokens,
      metric,
      value,
    }));
  await storeRows({ value: 50 }, { value: 40, input_tokens: 8192 }, ...capped(1024, 0.5), ...capped(8192, 1.5));
  const [{ points }] = view("curves", "x=context&concurrency=8").series;
  expect(points.map(({ x, ttft_s }) => [x, ttft_s])).toEqual([
    [1024, 0.5],
    [8192, 1.5],
  ]);
});
