import { describe, expect, it } from "vitest";
import { changeUpload } from "@/jobs/change-upload";
import { merge } from "@/jobs/merge";
import { reindex } from "@/jobs/reindex";
import { LOCAL_WRITER as writer } from "@/lib/access/writer";
import { measurementsQuery } from "@/lib/api/measurements";
import { testDatabase } from "@/test/database";
import { read } from "../cache";
import { flatRows } from "../read/flat-rows";
import { changeHost } from "./edits";

const modelsIn = (view, query = "") => view("leaderboard", query).rows.map(({ model }) => model);

it("spellings that differ by a separator are one model, named as it was first stored", async () => {
  const { db, storeRows, view } = testDatabase();
  await storeRows({ model: "llama3.1:8b", host: "a", value: 3 }, { model: "Llama 3.1 8B", host: "b", value: 2 });
  await storeRows({ model: "meta-llama/Llama-3.1-8B", host: "c", value: 1 });
  await reindex(db);
  for (const query of ["", "model=llama3.1-8b", "model=llama-3.1-8b", "q=llama-3.1-8b"])
    expect(modelsIn(view, query)).toEqual(["llama3.1-8b", "llama3.1-8b", "llama3.1-8b"]);
});

it("a hyphen between two digits tells models apart", async () => {
  const { storeRows, view } = testDatabase();
  await storeRows({ model: "qwen3-4b", value: 2 }, { model: "qwen-34b", value: 1 });
  expect(modelsIn(view)).toEqual(["qwen3-4b", "qwen-34b"]);
});

it("a setup's id does not depend on which spelling came first", async () => {
  const ids = [];
  for (const model of ["gemma4-26b", "gemma-4-26b"]) {
    const { storeRows, view } = testDatabase();
    await storeRows({ model, value: 1 });
    ids.push(view("leaderboard").rows[0].setup);
  }
  expect(ids[0]).toBe(ids[1]);
});

it("a merge holds for another spelling, also after its results were withdrawn", async () => {
  const { db, storeRows, view } = testDatabase();
  const { id } = await storeRows({ model: "gemma4-26b", value: 3 }, { model: "gemma-4-26b-a4b", value: 2 });
  await merge(db, { kind: "model", from: "gemma4-26b", into: "gemma-4-26b-a4b", writer });
  await changeUpload(db, { id, writer, change: { withdrawn: true } });
  await storeRows({ model: "gemma-4-26b", host: "b", value: 1 });
  expect(modelsIn(view)).toEqual(["gemma-4-26b-a4b"]);
});

describe("runs of one host that state different hardware", () => {
  const rowsIn = (view) => view("leaderboard").rows.map(({ value, hardware, distinct }) => [value, hardware, distinct]);
  const APART = [
    [145, "NVIDIA GeForce RTX 4090", "ran_on=NVIDIA GeForce RTX 4090"],
    [55, "NVIDIA GeForce RTX 3060 12GB", ""],
  ];

  it("stay apart in one file, through a reindex, and through an export", async () => {
    const { db, storeRows, view } = testDatabase();
    await storeRows({ hardware: "RTX 3060 12GB", value: 55 }, { hardware: "RTX 4090", value: 145 });
    const before = view("leaderboard").rows;
    await reindex(db);
    expect([rowsIn(view), view("leaderboard").rows]).toEqual([APART, before]);
    const copy = testDatabase();
    await copy.store(read(db, () => [...flatRows(db, measurementsQuery.parse({}))]).toReversed());
    expect(rowsIn(copy.view)).toEqual(APART);
  });

  it("stay apart across uploads, and each later run joins its own", async () => {
    const { db, storeRows, view } = testDatabase();
    await storeRows({ hardware: "RTX 3060 12GB", value: 50 });
    await storeRows({ hardware: "RTX 4090", value: 140 });
    await storeRows(
      { hardware: "RTX 4090", date: "2026-04-01", value: 145 },
      { hardware: "RTX 3060 12GB", date: "2026-04-01", value: 55 },
    );
    await reindex(db);
    expect(rowsIn(view)).toEqual(APART);
  });

  it("claim a run that states none only from before the second came, whatever the host is said to have", async () => {
    const { db, storeRows, view } = testDatabase();
    await storeRows({ date: "2026-01-01", hardware: "RTX 3090", value: 100 });
    await storeRows({ date: "2026-01-02", value: 101 });
    await storeRows({ date: "2026-02-01", hardware: "RTX 5090", value: 200 });
    await storeRows({ date: "2026-03-01", value: 205 });
    await reindex(db);
    const cards = () => view("leaderboard").rows.map(({ value, hardware }) => [value, hardware?.slice(-4)]);
    expect(cards()).toEqual([
      [205, undefined],
      [200, "5090"],
      [101, "3090"],
    ]);
    changeHost(db, writer, "a", { hardware: "RTX 5090" });
    expect(cards()).toEqual([
      [205, "5090"],
      [200, "5090"],
      [101, "3090"],
    ]);
  });

  it("lend neither to a setup that states none", async () => {
    const { storeRows, view } = testDatabase();
    await storeRows(
      { hardware: "RTX 3090", value: 1 },
      { hardware: "RTX 4090", value: 2 },
      { model: "x-8b", value: 3 },
    );
    expect(view("leaderboard").rows[0]).toMatchObject({ model: "x-8b", hardware: null });
  });

  it.each([
    [2, { hardware: "RTX 4090", device_count: 2 }, { hardware: "RTX 4090", device_count: 1 }],
    [2, { hardware: "RTX 3090" }, { hardware: "RTX 3090 Ti" }],
    [2, { hardware: "Acme Z1" }, { hardware: "Acme Q7" }],
    [2, { hardware: "RTX 4090" }, { hardware: "2x RTX 4090" }],
    [2, { hardware: "RTX 4090" }, { hardware: "Acme Z1" }],
    [1, { hardware: "RTX 4090", device_count: 1 }, { hardware: "NVIDIA GeForce RTX 4090" }],
    [1, { hardware: "Apple M4 Max" }, { hardware: "Apple M4 Max (40-core GPU)" }],
    [1, { hardware: "AMD Strix Halo" }, { hardware: "AMD Ryzen AI Max+ 395" }],
    [1, { hardware: "AMD Radeon Graphics" }, { hardware: "AMD Ryzen AI Max+ 395" }],
  ])("are %d setups for %j and %j", async (total, first, second) => {
    const { storeRows, view } = testDatabase();
    await storeRows({ ...first, value: 1 }, { ...second, value: 2 });
    expect(view("leaderboard").total).toBe(total);
  });
});
