import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { changeUpload, deleteUpload } from "@/jobs/change-upload";
import { merge } from "@/jobs/merge";
import { LOCAL_WRITER as writer } from "@/lib/access/writer";
import { isRefusal } from "@/lib/api/refusal";
import { testDatabase } from "@/test/database";
import { randomRows, VIEW_QUERIES } from "@/test/random-rows";
import { read } from "../cache";
import { openDatabase } from "../connection";
import { writeAlone, writeWhenFree } from "../transactions";
import { loadView, serveView } from "../views/load-view";
import { addHardware, changeHost, changeModel } from "../write/edits";
import { keptList } from "./kept";

function connectTo(db) {
  const other = openDatabase(db.sqlite.name);
  onTestFinished(() => void other.sqlite.close());
  return other;
}

const hostChange = fc.constantFrom(
  { name: "Renamed" },
  { hardware: "RTX 4090", device_count: 2 },
  { hardware: null, price: { currency: "EUR", price_per_hour: 2 } },
);

const write = fc.oneof(
  { weight: 4, arbitrary: randomRows.map((rows) => ({ rows })) },
  { weight: 2, arbitrary: fc.record({ upload: fc.nat(), withdrawn: fc.constantFrom(true, true, false) }) },
  { weight: 2, arbitrary: fc.record({ host: fc.constantFrom("a", "b"), change: hostChange }) },
  { weight: 1, arbitrary: fc.record({ params_b: fc.integer({ min: 1, max: 99 }) }) },
  { weight: 1, arbitrary: fc.record({ bandwidth_gbs: fc.integer({ min: 100, max: 900 }) }) },
);

async function apply({ db, storeRows }, uploads, { rows, upload, withdrawn, host, change, params_b, bandwidth_gbs }) {
  if (rows) uploads.push((await storeRows(...rows)).id);
  if (upload !== undefined)
    await changeUpload(db, { id: uploads[upload % uploads.length], writer, change: { withdrawn } });
  await writeWhenFree(db, () => {
    if (host) changeHost(db, writer, host, change);
    if (params_b) changeModel(db, writer, "m-8b", { params_b });
    if (bandwidth_gbs) addHardware(db, writer, { name: "Card X", memory_gb: 200, bandwidth_gbs });
  });
}

it("shows after any writes what a server that has just started shows", async () => {
  const writes = fc.array(write, { minLength: 7, maxLength: 7 });
  await fc.assert(
    fc.asyncProperty(randomRows, writes, async (rows, later) => {
      const [database, uploads] = [testDatabase(), []];
      const server = connectTo(database.db);
      for (const one of [{ rows }, ...later]) {
        await apply(database, uploads, one).catch((error) => expect(isRefusal(error)).toBe(true));
        const started = connectTo(database.db);
        for (const [view, query] of VIEW_QUERIES) {
          for (const filter of ["", `&upload=${uploads[0]}`]) {
            const params = new URLSearchParams(query + filter);
            expect(await serveView(server, view, params), `${view}?${params}`).toEqual(loadView(started, view, params));
          }
        }
      }
    }),
    { seed: 11, numRuns: 6, endOnFailure: true },
  );
}, 120_000);

it("shows a new setup's own figures under the key of one that has gone", async () => {
  const { db, storeRows } = testDatabase();
  const server = connectTo(db);
  const shown = () => loadView(server, "leaderboard", new URLSearchParams()).rows.map((row) => [row.host, row.value]);
  await storeRows({ value: 10 });
  const { id } = await storeRows({ host: "b", value: 20 });
  expect(shown()).toEqual([
    ["b", 20],
    ["a", 10],
  ]);
  await deleteUpload(db, { id, writer });
  await storeRows({ host: "c", value: 5 });
  expect(shown()).toEqual([
    ["a", 10],
    ["c", 5],
  ]);
  await merge(db, { writer, kind: "host", from: "c", into: "a" });
  await storeRows({ host: "d", value: 30 });
  expect(shown()).toEqual([
    ["d", 30],
    ["a", 7.5],
  ]);
});

it("works a list out again only for the setups that a write touched", async () => {
  const { db, storeRows } = testDatabase();
  await storeRows(...["a", "b", "c"].map((host) => ({ host, value: 10 })));
  const seen = [];
  const itemsOf = (setups) => setups.map((setup) => seen.push(setup.facets.host) && { setup });
  const list = () => read(db, () => keptList(db, "hosts", { itemsOf, compare: () => 0 }));
  list();
  await storeRows({ host: "b", value: 20, date: "2026-04-01" });
  expect([list().keys.length, seen]).toEqual([3, ["a", "b", "c", "b"]]);
});

it("forgets what it saw of a write that was rolled back", async () => {
  const { db, storeRows, view } = testDatabase();
  await storeRows({ value: 10 });
  const renameAndFail = async () => {
    changeHost(db, writer, "a", { name: "Renamed" });
    expect(view("leaderboard").rows[0].host).toBe("Renamed");
    throw new Error("stop");
  };
  await expect(writeAlone(db, renameAndFail)).rejects.toThrow("stop");
  const other = connectTo(db);
  await writeWhenFree(other, () => changeModel(other, writer, "m-8b", { params_b: 9 }));
  expect(view("leaderboard").rows[0].host).toBe("a");
});
