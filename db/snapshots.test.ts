import { expect, it } from "vitest";
import { testDatabase } from "@/test/database";
import { createSnapshot } from "./snapshots";

it("reuses a snapshot until its own figures change", async () => {
  const { db, storeRows } = testDatabase();
  await storeRows({ value: 10 });
  const first = await createSnapshot(db, "/?host=a&metric=decode_tps");
  await storeRows({ host: "b", metric: "ttft_s", value: 1 }, { host: "b", concurrency: 8, value: 5 });
  expect(await createSnapshot(db, "/?metric=decode_tps&host=a&pick=x")).toBe(first);
  await storeRows({ date: "2026-04-01", value: 11 });
  expect(await createSnapshot(db, "/?host=a&metric=decode_tps")).not.toBe(first);
});
