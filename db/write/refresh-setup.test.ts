import fc from "fast-check";
import { expect, it } from "vitest";
import { capacityOf, loadsOf, thresholdsOf, usersServed } from "@/lib/analysis/capacity";
import { curvesOf } from "@/lib/summary/curves";
import { observe } from "@/lib/summary/observation";
import { standingsOf } from "@/lib/summary/standings";
import { testDatabase } from "@/test/database";
import { randomRow, randomRows } from "@/test/random-rows";
import { read } from "../cache";
import { setupIndex } from "../memory/setups";
import { standingsOfSetup } from "../read/cells";
import { onRig } from "../read/entries";
import { curvesOfSetup, loadSeries } from "../read/series";
import { runsOfSetup } from "../read/stored-runs";
import { checkpoints } from "../schema";

const ONE_SETUP = { model: "m-8b", host: "a", hardware: undefined, settings: {} };
const plain = (value) => JSON.parse(JSON.stringify(value));
const inAnyOrder = (items) => items.map((item) => plain(item)).sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
const nameOf = ({ board, preference, conditions }) => JSON.stringify(board ? [board, preference] : conditions);

/** Holds what is stored for each setup, and for each of its uploads, against all their measurements reduced afresh. */
function expectStoredAsReduced(db) {
  for (const setup of setupIndex(db).all) {
    for (const uploads of [[], ...setup.uploads.map((id) => [id]), setup.uploads.slice(1)]) {
      const observations = observe(runsOfSetup(db, setup.key, uploads));
      const reduced = standingsOf(observations).map((found) => ({
        ...found,
        figure: onRig(found.figure, found.board.metric, setup),
      }));
      expect(inAnyOrder(standingsOfSetup(db, setup, "all", uploads))).toEqual(inAnyOrder(reduced));
      const stored = ["concurrency", "context"].flatMap((axis) => curvesOfSetup(db, setup, { axis, uploads }));
      expect(
        inAnyOrder(stored.map((curve) => ({ conditions: curve.conditions, points: loadSeries(db, curve).points }))),
      ).toEqual(inAnyOrder(curvesOf(observations).map(({ conditions, points }) => ({ conditions, points }))));
    }
  }
}

it("stores for a setup and for each of its uploads what their measurements reduce to", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(randomRows, { minLength: 3, maxLength: 3 }), async (uploads) => {
      const { db, storeRows } = testDatabase();
      for (const rows of uploads) await storeRows(...rows.map((row) => ({ ...row, ...ONE_SETUP })));
      read(db, () => expectStoredAsReduced(db));
    }),
    { seed: 7, numRuns: 25, endOnFailure: true },
  );
}, 120_000);

it("goes on from a large setup's checkpoint to the same figures", async () => {
  const few = fc.array(randomRow, { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.array(few, { minLength: 4, maxLength: 4 }), async (uploads) => {
      const { db, storeRows } = testDatabase();
      const repeats = Array.from({ length: 1200 }, (_, at) => ({
        ...{ date: "2026-03-01T10:00", engine: "vLLM", engine_version: "0.9.0", output_tokens: 128 },
        ...{ concurrency: at % 2 ? 1 : 4, value: 20 + ((at * 37) % 1201) / 100 },
      }));
      await storeRows(...repeats);
      for (const rows of uploads) {
        expect(db.orm.select().from(checkpoints).all()).toHaveLength(1);
        await storeRows(...rows.map((row) => ({ ...row, ...ONE_SETUP })));
      }
      read(db, () => expectStoredAsReduced(db));
    }),
    { seed: 3, numRuns: 8, endOnFailure: true },
  );
}, 120_000);

it("sorts capacity by the very number of users that each row shows", () => {
  const figure = fc.option(
    fc.integer({ min: 1, max: 9 }).map((value) => ({ value, marks: [] })),
    { nil: undefined },
  );
  const figures = fc.record({ decode_tps: figure, e2e_tps: figure, ttft_s: figure }).map(plain);
  const limit = fc.option(fc.integer({ min: 1, max: 9 }));
  const outages = fc.array(fc.record({ users: fc.integer({ min: 1, max: 6 }) }), { maxLength: 1 });
  fc.assert(
    fc.property(
      fc.array(figures, { maxLength: 5 }),
      outages,
      limit,
      limit,
      (levels, failed, min_decode_tps, max_ttft_s) => {
        const [points, limits] = [
          levels.map((own, at) => ({ x: at + 1, figures: own })),
          { min_decode_tps, max_ttft_s },
        ];
        expect(usersServed(thresholdsOf(loadsOf(points, failed)), limits)).toBe(
          capacityOf(points, limits, failed).passes_at ?? 0,
        );
      },
    ),
    { seed: 5, numRuns: 500 },
  );
});
