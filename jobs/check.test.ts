import { expect, it } from "vitest";
import { testDatabase } from "@/test/database";

const ALONE = { value: 100, basis: "client" };
const LOADED = { concurrency: 8, metric: "output_tps", value: 500 };

async function checked(...rows) {
  const { storeRows, checkRows } = testDatabase();
  await storeRows(ALONE, LOADED);
  const { regressed, rows: setups } = await checkRows(...rows);
  return { regressed, ...setups[0] };
}

it.each([
  [[ALONE, { ...LOADED, value: "OOM" }], "8 users: OOM"],
  [[{ ...ALONE, value: 0 }, LOADED], "one user: Its speeds are zero"],
  [[{ ...LOADED, value: "OOM" }], "8 users: OOM"],
  [[{ metric: "load_status", value: "oom_at_load", concurrency: null, input_tokens: null }], "oom_at_load"],
])("a load that ran and now fails is a regression: %j", async (rows, failure) => {
  expect(await checked(...rows)).toMatchObject({ regressed: true, failure });
});

it("a failure at a load that never ran, or that ran on another try, is none", async () => {
  const rows = [ALONE, LOADED, { ...LOADED, value: "OOM" }, { ...LOADED, concurrency: 64, value: "OOM" }];
  expect(await checked(...rows)).toMatchObject({ regressed: false, failure: null });
  expect(await checked({ input_tokens: 131072, value: "OOM" })).toMatchObject({ regressed: false, failure: null });
});

it.each([
  [null, true, { verdict: "worse" }],
  ["engine", false, { verdict: "unlike", unlike: "clock" }],
])("half the speed on the clock %s against a client's regressed: %s", async (basis, regressed, comparison) => {
  expect(await checked({ value: 50, basis })).toMatchObject({ regressed, comparisons: [comparison] });
});
