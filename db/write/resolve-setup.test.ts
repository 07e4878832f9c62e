import { expect, it } from "vitest";
import { changeUpload } from "@/jobs/change-upload";
import { merge } from "@/jobs/merge";
import { reindex } from "@/jobs/reindex";
import { LOCAL_WRITER as writer } from "@/lib/writer";
import { testDatabase } from "@/test/database";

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
