import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { runCli } from "../server";
import { sharedServer } from "./client";

const server = sharedServer();

// The row at two users stands between two that were measured apart. At four users every request failed.
const ROWS = `model,host,concurrency,metric,value,completed,failed
a-8b,desk,1,decode_tps,40,,
a-8b,desk,2,decode_tps,30,,
a-8b,desk,1,power_w,20,,
a-8b,desk,4,,,0,16
`;
beforeAll(() => server.store(ROWS));

it("an export keeps apart what was measured apart, and keeps a load with no figure", async () => {
  const database = join(server.folder, "copy.db");
  const adjacent = (await server.get("/measurements?format=jsonl"))
    .trim()
    .split("\n")
    .sort((a, b) => JSON.parse(a).concurrency - JSON.parse(b).concurrency);
  const { stdout } = await runCli(["inspect", "-", "--json", "--db", database], { input: adjacent.join("\n") });
  const points = JSON.parse(stdout)
    .runs.flatMap((run) => run.points)
    .map(({ concurrency, failed, measurements }) => [concurrency, failed, measurements.map(({ value }) => value)]);
  expect(points).toEqual([
    [1, null, [40]],
    [2, null, [30]],
    [4, 16, []],
    [1, null, [20]],
  ]);
});

it("a load at which every request failed is where capacity fails", async () => {
  expect((await server.get("/capacity?min_decode_tps=20")).rows).toMatchObject([{ passes_at: 2, fails_at: 4 }]);
});

it("a reader's warning that bars a figure still bars it after an export", async () => {
  const warnings = JSON.stringify([{ code: "failed-requests", message: "Some failed.", metrics: ["decode_tps"] }]);
  await server.store(JSON.stringify([{ model: "warned-8b", metric: "decode_tps", value: 9, warnings }]));
  await server.store((await server.get("/measurements?format=csv&model=warned-8b")).replaceAll("warned-8b", "copy-8b"));
  expect((await server.get("/leaderboard?model=copy-8b")).rows).toMatchObject([{ rank: null, value: 9 }]);
});
