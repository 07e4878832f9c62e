import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { manySpeeds, speed } from "../samples";
import { ownServer } from "./client";
import { connect, holdWriteLock, untilWriting, workerOf } from "./processes";

const PATIENTLY = { timeout: 30_000, interval: 10 };
const foldersIn = (spool) => readdirSync(spool).filter((name) => name.startsWith("inferboard-"));

/** An orphan that has ended stays listed, as Z, where nothing collects it. */
function untilEnded(pid) {
  const stateOf = () => spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return vi.waitFor(() => expect(stateOf()).toMatch(/^(Z.*)?$/), PATIENTLY);
}

const cutOff = (answer) => answer.catch(() => "cut off");

it.each(["SIGTERM", "SIGINT", "SIGKILL"])("%s during an upload stores nothing and leaves nothing", async (signal) => {
  const server = await ownServer();
  const answer = cutOff(server.upload({ "a.csv": manySpeeds("big-8b", 100_000) }));
  const worker = await workerOf(server);
  await untilWriting(server.database, answer);
  process.kill(server.pid, signal);
  await Promise.all([untilEnded(server.pid), untilEnded(worker)]);
  expect(await answer).toBe("cut off");
  expect(foldersIn(server.spool)).toHaveLength(signal === "SIGKILL" ? 1 : 0);
  const next = await ownServer([], { database: server.database, env: { TMPDIR: server.spool } });
  expect([(await next.get("/uploads")).total, foldersIn(server.spool)]).toEqual([0, []]);
});

it("an upload that waits for the lock ends with a server that is killed", async () => {
  const server = await ownServer();
  holdWriteLock(server.database);
  const answer = cutOff(server.upload({ "a.csv": speed("a-8b", "desk", 10) }));
  const worker = await workerOf(server);
  process.kill(server.pid, "SIGKILL");
  await untilEnded(worker);
  expect([await answer, connect(server.database).prepare("SELECT * FROM uploads").all()]).toEqual(["cut off", []]);
});

it("a start leaves alone the folders of a live server, and those that are not its kind", async () => {
  const server = await ownServer();
  for (const name of ["inferboard-backup", "inferboard-upload-notes"]) mkdirSync(join(server.spool, name));
  const release = holdWriteLock(server.database);
  const answer = server.upload({ "a.csv": speed("a-8b", "desk", 10) });
  await workerOf(server);
  await ownServer([], { env: { TMPDIR: server.spool } });
  expect(foldersIn(server.spool)).toHaveLength(3);
  release();
  expect((await answer).json.files).toMatchObject([{ status: "stored" }]);
});
