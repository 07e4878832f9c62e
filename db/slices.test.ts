import { expect, it, onTestFinished, vi } from "vitest";
import { testDatabase } from "@/test/database";
import { drain, readInSlices, step } from "./slices";

it("lets other work in between the parts of a long read, and does no part twice", async () => {
  const { db } = testDatabase();
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const done = [];
  const slowly = (part) => {
    now += 1000;
    return done.push(part) && part;
  };
  const queue = new Set(["load"]);
  setImmediate(() => done.push("another request"));
  const rows = await readInSlices(db, () => {
    drain(db, queue, (batch) => batch.forEach(slowly));
    return ["row 1", "row 2"].map((row) => step(db, row, () => slowly(row)));
  });
  expect(rows).toEqual(["row 1", "row 2"]);
  expect(done).toEqual(["load", "another request", "row 1", "row 2"]);
});
