import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { speed } from "../samples";
import { launch } from "../server";
import { ownServer } from "./client";
import { holdWriteLock, workerOf } from "./processes";

it("what does not write is answered while writes wait for the lock, and those are then stored in order", async () => {
  const server = await ownServer();
  const { files, report } = await server.store(speed("a-8b", "desk", 10));
  const [{ host_id }] = (await server.get("/leaderboard")).rows;
  const release = holdWriteLock(server.database);
  const writes = ["b-8b", "c-8b", "d-8b"].map((model) => server.store(speed(model, "desk", 20)));
  await workerOf(server);
  writes.push(server.freeze("/"), server.must("POST", "/hardware", { name: "Test Card" }));
  for (const name of ["first", "second", "last"]) {
    writes.push(server.must("PATCH", `/hosts/${encodeURIComponent(host_id)}`, { name }));
    expect((await server.page("/")).status).toBe(200);
  }

  const candidate = speed("a-8b", "desk", 5, "2026-04-01");
  expect((await server.store(candidate, "?dry_run=true")).files).toMatchObject([{ status: "readable" }]);
  expect((await server.must("POST", "/checks", candidate)).regressed).toBe(true);
  await server.must("PATCH", `/files/${files[0].id}`, { dry_run: true, hints: { engine: "vLLM" } });
  for (const path of [`/files/${files[0].id}/excerpt`, `/sources/${report.id}/project`, "/health"])
    await server.get(path);
  expect((await server.cli(["check", "-"], { input: candidate })).stdout).toContain("1 regression");
  expect((await server.get("/uploads")).total).toBe(1);

  release();
  await Promise.all(writes);
  expect((await server.ranking("")).map(([, host]) => host)).toEqual(Array(4).fill("last"));
});

it("a write waits longer than a job may take, from the API and the command line alike", async () => {
  const seconds = 10;
  const server = await ownServer([], { env: { INFERBOARD_JOB_SECONDS: String(seconds) } });
  const release = holdWriteLock(server.database);
  const sent = server.cli(["ingest", server.file("a/a.csv", speed("a-8b", "desk", 10)), "--server", server.url]);
  const local = launch(["ingest", server.file("b/b.csv", speed("b-8b", "desk", 20)), "--db", server.database]);
  await workerOf(server);
  await vi.waitFor(() => expect(local.output.stderr).toContain("Waiting for another write"), { timeout: 60_000 });
  await sleep(seconds * 1100);
  release();
  expect([(await sent).status, (await local.ended).status]).toEqual([0, 0]);
  expect((await server.get("/leaderboard")).total).toBe(2);
});
