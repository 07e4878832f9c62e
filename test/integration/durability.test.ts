import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { describe, expect, it, vi } from "vitest";
import { manySpeeds, speed } from "../samples";
import { runCli } from "../server";
import { ownServer } from "./client";
import { connect, untilWriting, workerOf } from "./processes";

const KILL_POINTS = 50;
const FIGURES = 1500;

function kill(pid) {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

function* seededFractions(seed) {
  for (let state = seed; ; ) {
    state = (state * 48_271) % 2_147_483_647;
    yield state / 2_147_483_647;
  }
}

function expectSound(database) {
  const sqlite = new Sqlite(database);
  const findings = [sqlite.pragma("integrity_check", { simple: true }), sqlite.pragma("foreign_key_check")];
  sqlite.close();
  expect(findings).toEqual(["ok", []]);
}

it(`kill -9 at ${KILL_POINTS} points loses no acknowledged upload and leaves no part of another`, {
  timeout: 600_000,
}, async () => {
  let server = await ownServer();
  const { database } = server;
  const send = (model) =>
    server.upload({ "a.csv": manySpeeds(model, FIGURES), "b.csv": speed(model, "second", 5) }).then(
      ({ status }) => status,
      (error) => (error instanceof TypeError ? "cut off" : Promise.reject(error)),
    );
  // The kills are spread over the time that a write takes here, and a little past it.
  const first = send("unharmed");
  await untilWriting(database, first);
  const started = performance.now();
  const outcomes = new Map([["unharmed", await first]]);
  const writeMs = performance.now() - started;
  const fractions = seededFractions(20_260_301);
  for (let point = 1; point <= KILL_POINTS; point++) {
    const answer = send(`killed-${point}`);
    const worker = await workerOf(server);
    await untilWriting(database, answer);
    await Promise.race([answer, sleep(fractions.next().value * writeMs * 1.2)]);
    kill(worker);
    const takesServer = point % 5 === 0;
    if (takesServer) kill(server.pid);
    outcomes.set(`killed-${point}`, await answer);
    if (takesServer) server = await ownServer([], { database });
    else await vi.waitFor(() => expect(() => process.kill(worker, 0)).toThrow(), { timeout: 30_000, interval: 5 });
  }
  let whole = 0;
  for (const [model, status] of outcomes) {
    const found = [];
    for (const list of ["measurements", "leaderboard", "uploads"])
      found.push((await server.get(`/${list}?model=${model}`)).total);
    expect([[FIGURES + 1, 2, 1], ...(status === 201 ? [] : [[0, 0, 0]])], `${model}: ${status}`).toContainEqual(found);
    whole += found[2];
  }
  expect(whole).toBeLessThan(outcomes.size);
  expect(connect(database).prepare("SELECT count(*) FROM originals").pluck().get()).toBe(whole * 2);
  expectSound(database);
});

it("20 uploads at once and the CLI beside them are all stored, each once", async () => {
  const server = await ownServer();
  const sent = Array.from({ length: 20 }, (_, index) =>
    server.upload({ "a.csv": speed(`web-${index % 18}`, "desk", 10) }),
  );
  const ran = [1, 2].map((index) => server.cli(["ingest", "-"], { input: speed(`cli-${index}`, "desk", 20) }));
  expect((await server.page("/")).status).toBe(200);
  expect((await Promise.all(sent)).map(({ status }) => status).sort()).toEqual([200, 200, ...Array(18).fill(201)]);
  expect((await Promise.all(ran)).map(({ status }) => status)).toEqual([0, 0]);
  expect((await server.get("/leaderboard")).total).toBe(20);
  expectSound(server.database);
});

describe("a full disk", () => {
  /** No file of the process may grow past 2 MiB. */
  const wrapper = ["bash", "-c", 'ulimit -f 2048 && exec "$@"', "limited"];

  it("refuses what does not fit, says why, and takes what does", async () => {
    const server = await ownServer([], { wrapper });
    const [outgrowsDatabase, outgrowsSpool] = [manySpeeds("big-8b", 20_000), randomBytes(2 ** 22)];
    const refusal = (place) => ({ status: 507, detail: expect.stringMatching(new RegExp(`${place} is .*full`)) });
    expect((await server.upload({ "a.csv": outgrowsDatabase })).json).toMatchObject(refusal("database"));
    expect((await server.send("GET", "/health")).json).toMatchObject({ ...refusal("database"), status: 503 });
    expect((await server.upload({ "a.csv": outgrowsSpool })).json).toMatchObject(refusal("temporary folder"));
    expect((await server.send("POST", "/uploads", outgrowsSpool)).json).toMatchObject(refusal("temporary folder"));
    const path = server.file("big.csv", outgrowsDatabase);
    expect(await server.cli(["ingest", path], { wrapper })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("is full"),
    });
    await server.store(speed("small-8b", "desk", 10));
    expect(await server.ranking("")).toEqual([["small-8b", "desk", 10]]);
    expectSound(server.database);

    await server.cli(["ingest", path]);
    expect((await server.cli(["backup", join(server.folder, "copy.db")], { wrapper })).status).toBe(1);
    expect(readdirSync(server.folder).filter((name) => name.startsWith("copy"))).toEqual([]);
  });
});

describe("one failed upload, and no more, comes of", () => {
  it("a child's death", async () => {
    const server = await ownServer();
    const sqlite = connect(server.database).exec("BEGIN IMMEDIATE");
    const answer = server.upload({ "a.csv": speed("a-8b", "desk", 10) });
    const worker = await workerOf(server);
    expect((await server.page("/")).status).toBe(200);
    kill(worker);
    expect((await answer).json).toMatchObject({ status: 500, detail: expect.stringContaining("Send it again") });
    sqlite.exec("ROLLBACK");
    expect((await server.upload({ "a.csv": speed("a-8b", "desk", 10) })).status).toBe(201);
  });

  it("the time cap", async () => {
    const server = await ownServer([], { env: { INFERBOARD_JOB_SECONDS: "0.0015" } });
    const { json } = await server.upload({ "a.csv": speed("a-8b", "desk", 10) });
    expect(json).toMatchObject({ status: 413, detail: expect.stringContaining("longer than the 0.0015 s") });
    expect((await server.get("/uploads")).total).toBe(0);
  });

  it("the memory cap", async () => {
    const server = await ownServer([], {
      env: { INFERBOARD_JOB_MEMORY_MB: "48" },
      wrapper: ["bash", "-c", 'ulimit -c 0 && exec "$@"', "no core"],
    });
    const { json } = await server.upload({ "a.csv": manySpeeds("big-8b", 400_000) });
    expect(json).toMatchObject({ status: 413, detail: expect.stringContaining("48 MB") });
    await server.store(speed("small-8b", "desk", 10));
    expect(await server.ranking("")).toEqual([["small-8b", "desk", 10]]);
  });
});

it("a backup made during a write holds what was acknowledged, and restores", async () => {
  const server = await ownServer();
  await server.store(speed("a-8b", "desk", 10));
  const [snapshot, token] = [await server.freeze("/"), await server.token("kim")];
  const writer = connect(server.database).exec("BEGIN IMMEDIATE; DELETE FROM standings");
  const copy = join(server.folder, "copy.db");
  expect((await server.cli(["backup", copy])).status).toBe(0);
  writer.exec("ROLLBACK");
  expect(await server.cli(["backup", copy])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already exists"),
  });
  const restored = await ownServer([], { database: copy });
  expect(await restored.get("/leaderboard")).toEqual(await server.get("/leaderboard"));
  expect((await restored.page(`/s/${snapshot}`)).html).toContain("a-8b");
  await restored.as(token).store(speed("b-8b", "desk", 20));
  expect((await runCli(["reindex", "--db", copy])).stdout).toBe("Read 2 files again.\n");
});
