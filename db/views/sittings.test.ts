import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { present } from "@/lib/present/present";
import { testDatabase } from "@/test/database";
import { runs } from "../schema";
import { refreshSetups } from "../write/refresh-setup";

const codes = ({ figure }) => figure.marks.map(({ code }) => code);
const at = (date, value, more = {}) => ({ date, value, ...more });

/** Each list of rows is one upload. `restate` sets what ingest would know of an upload's runs. */
async function stored(...uploads) {
  const database = testDatabase();
  const { db, view, storeRows } = database;
  const ids = [];
  for (const rows of uploads) ids.push((await storeRows(...[rows].flat())).id);
  return {
    ...database,
    restate: (index, changes) => {
      const changed = db.orm.update(runs).set(changes).where(eq(runs.upload_id, ids[index])).returning().all();
      const change = { uploads: new Set([ids[index]]), lostRuns: true };
      refreshSetups(db, new Map(changed.map(({ setup_key }) => [setup_key, change])), new Map());
    },
    row: (query = "") => view("leaderboard", query).rows[0],
    steps: () => view("history").rows[0].steps.map(({ figure, verdict, unlike }) => [figure.value, unlike ?? verdict]),
  };
}

describe("a sitting", () => {
  it("crosses midnight", async () => {
    const { row } = await stored(
      at("2026-02-20", 99),
      at("2026-03-01T23:40Z", 48),
      at("2026-03-01T23:55Z", 50),
      at("2026-03-02T03:50Z", 54),
    );
    expect(row().figure).toMatchObject({ value: 50, results: 3 });
  });

  it("ends after four hours without a run, also on one date", async () => {
    const { row, steps } = await stored(at("2026-03-01T00:10Z", 70), at("2026-03-01T04:20Z", 56));
    expect([row().value, steps()]).toEqual([
      56,
      [
        [70, null],
        [56, "worse"],
      ],
    ]);
  });

  it("ends after a day of runs that never pause", async () => {
    const { steps } = await stored(
      ...Array.from({ length: 10 }, (_, index) =>
        at(new Date(Date.UTC(2026, 2, 1, index * 3)).toISOString(), index < 8 ? 70 + index / 100 : 50),
      ),
    );
    expect(steps().map(([, verdict]) => verdict)).toEqual([null, "worse"]);
  });

  it("is the latest by the instant, not by the local date", async () => {
    const { row } = await stored(at("2026-03-06T01:00:00+09:00", 70), at("2026-03-05T22:00:00-07:00", 56));
    expect(row().figure).toMatchObject({ value: 56, day: "2026-03-05" });
  });

  it("with no date is as late as its upload, but never displaces a dated one of that upload", async () => {
    const { row, storeRows } = await stored([at("2026-03-01", 70), at(null, 10)]);
    expect([row().value, codes(row())]).toEqual([70, []]);
    await storeRows(at(null, 20));
    expect(row().value).toBe(20);
  });

  it("dated after its upload gives way, is marked, and is no baseline", async () => {
    const { row, steps, checkRows } = await stored(
      [at("2096-03-01", 118), at("2096-03-01", 80, { concurrency: 2 })],
      at("2026-03-01", 96),
    );
    expect([row().value, codes(row()), codes(row("concurrency=2"))]).toEqual([96, [], ["future-date"]]);
    expect(steps()).toEqual([
      [96, null],
      [118, null],
    ]);
    expect((await checkRows({ value: 96 })).regressed).toBe(false);
  });

  it("counts a crash later on its date against capacity", async () => {
    const sweep = [1, 8].map((concurrency) => at("2026-03-01T01:00Z", 40, { concurrency }));
    const { view, row } = await stored(sweep, at("2026-03-01T23:00Z", "OOM", { concurrency: 8 }));
    expect([view("capacity").rows[0].passes_at, codes(row("concurrency=8"))]).toEqual([1, ["later-failure"]]);
  });
});

describe("an older engine version that is run again", () => {
  const on = (engine_version, day, value, more = {}) => at(`2026-03-0${day}`, value, { engine_version, ...more });

  it("displaces the newest on no board, and is marked where it is alone", async () => {
    const { row } = await stored([
      on("b6500", 1, 51),
      on("b6900", 2, 72),
      on("b6500", 3, 52),
      on("b6500", 3, 30, { concurrency: 4 }),
    ]);
    expect([row().value, codes(row())]).toEqual([72, []]);
    expect(row("concurrency=4").figure.marks).toEqual([
      { code: "older-version", message: "Measured on b6500; this setup had already been run on b6900." },
    ]);
  });

  it("is no regression, and no baseline for the next version", async () => {
    const { steps, checkRows } = await stored([
      on("0.9.2", 1, 51),
      on("0.10.0", 2, 72),
      on("0.9.2", 3, 52),
      on("0.10.1", 4, 60),
      on("0.9.2", 5, 50),
    ]);
    expect(steps()).toEqual([
      [51, null],
      [72, "better"],
      [52, "version"],
      [60, "worse"],
      [50, "version"],
    ]);
    const { rows } = await checkRows({ engine_version: "0.11.0", value: 52 });
    expect(rows[0].comparisons).toMatchObject([{ before: { value: 60 }, verdict: "worse" }]);
  });

  it("is neither the peak nor the curve that capacity is judged on", async () => {
    const sweep = (version, day, ...levels) =>
      levels.map((concurrency) => on(version, day, concurrency * 30, { concurrency, metric: "output_tps" }));
    const { row, view } = await stored([...sweep("0.10", 1, 1, 8), ...sweep("0.9", 2, 1, 8, 32)]);
    expect([row("metric=output_tps").value, view("capacity").rows[0].engine_version]).toEqual([240, "0.10"]);
  });

  it.each([
    ["f3a9c21", "1234567", 20],
    ["0.11.0", "0.1.dev1+g3f9a2c1", 20],
    ["25.09", "0.11.0", 20],
    ["0.11.0rc1", "0.11.0", 20],
    ["0.11.0", "v0.11.0rc1", 10],
    ["b10000", "b9999", 10],
  ])("%s and then %s shows %d", async (first, second, value) => {
    expect((await stored([on(first, 1, 10), on(second, 2, 20)])).row().value).toBe(value);
  });
});

describe("a superseded run", () => {
  const first = [at("2026-03-01T10:30Z", 70), at("2026-03-01T10:30Z", 40, { concurrency: 8 })];
  const second = [at("2026-03-01T10:00Z", 50), at("2026-03-01T10:00Z", 45, { concurrency: 2 })];

  it("is never averaged with its successor, and stays a step before it", async () => {
    const { restate, row, steps, checkRows } = await stored(first, second);
    restate(0, { superseded: true });
    expect([row().value, codes(row()), codes(row("concurrency=8"))]).toEqual([50, [], ["superseded"]]);
    expect(steps()).toEqual([
      [70, null],
      [50, "worse"],
    ]);
    expect((await checkRows({ value: 50 })).regressed).toBe(false);
  });

  it("lends a curve no points", async () => {
    const { restate, view } = await stored(first, second);
    restate(0, { superseded: true });
    expect(view("curves").series.map(({ points }) => points.map(({ decode_tps }) => decode_tps))).toEqual([[50, 45]]);
  });

  it("gives way even where it is nearer 1k", async () => {
    const { restate, row } = await stored(at(null, 70), at(null, 50, { input_tokens: 256 }));
    restate(0, { superseded: true });
    expect(row().value).toBe(50);
  });

  it("shares no sitting with another version of its file", async () => {
    const { restate, steps } = await stored(at(null, 70), at(null, 60), at(null, 50));
    for (const index of [0, 1]) restate(index, { superseded: true });
    expect(steps().map(([value]) => value)).toEqual([70, 60, 50]);
  });
});

describe("a figure that was not measured", () => {
  const warnings = [
    { code: "not-measured", message: "The file calls it projected.", source: null, metrics: ["decode_tps"] },
  ];
  const sweep = (date, ...levels) => levels.map((concurrency) => at(date, 131, { concurrency }));

  it("is listed with a mark, but has no rank and no capacity, and is no baseline", async () => {
    const { restate, row, view, checkRows } = await stored(sweep("2026-03-01", 1, 8));
    restate(0, { warnings });
    expect([row().rank, codes(row())]).toEqual([null, ["not-measured"]]);
    expect(present({ view: "leaderboard", data: view("leaderboard") }).table.rows[0].at(-1)).toContain("not measured");
    const [{ lines }] = present({ view: "curves", data: view("curves") }).charts;
    expect(lines[0].points.map(({ hollow }) => hollow)).toEqual([true, true]);
    expect(view("capacity").rows).toMatchObject([{ passes_at: null, verdict: "None of its figures was measured." }]);
    expect((await checkRows({ value: 50 })).rows[0].comparisons).toMatchObject([{ verdict: "new" }]);
  });

  it("neither displaces a measured one nor adds to capacity", async () => {
    const { restate, row, view } = await stored(
      [at("2026-03-01", 60), at("2026-03-01", 40, { concurrency: 4 })],
      sweep("2026-03-02", 1, 64),
    );
    restate(1, { warnings });
    expect([row().rank, row().value, codes(row())]).toEqual([1, 60, ["left-out"]]);
    expect(view("capacity").rows).toMatchObject([{ passes_at: 4, fails_at: null }]);
  });
});
