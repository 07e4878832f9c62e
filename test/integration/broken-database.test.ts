import { chmodSync, closeSync, mkdirSync, openSync, rmSync, truncateSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, it, onTestFinished } from "vitest";
import { manySpeeds, speed } from "../samples";
import { runCli, temporaryFolder } from "../server";
import { ownServer } from "./client";

/** Root may write anything, unless it gives that right up. */
const wrapper = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];
const STACK_TRACE = /^\s+at /m;
const ROW = speed("b-8b", "desk", 20);

async function storedDatabase(content = speed("a-8b", "desk", 10)) {
  const folder = temporaryFolder();
  const database = join(folder, "data", "inferboard.db");
  mkdirSync(dirname(database));
  onTestFinished(() => {
    chmodSync(dirname(database), 0o755);
    rmSync(folder, { recursive: true });
  });
  expect((await runCli(["ingest", "-", "--db", database], { input: content })).status).toBe(0);
  return database;
}

/** Overwrites the pages of the tables that fit a pattern, and of their indexes. */
function damage(database, tables = /./, choose = (pages) => pages) {
  const sqlite = new Sqlite(database);
  sqlite.pragma("wal_checkpoint(TRUNCATE)");
  const pages = sqlite.prepare("SELECT * FROM dbstat JOIN sqlite_schema USING (name) ORDER BY pageno").all();
  sqlite.close();
  const file = openSync(database, "r+");
  for (const { pgoffset, pgsize } of choose(pages.filter(({ tbl_name }) => tables.test(tbl_name))))
    writeSync(file, Buffer.alloc(pgsize, 0xee), 0, pgsize, pgoffset);
  closeSync(file);
}

const WRITING = ["ingest -", "reindex", "token create kim"];
const EVERY = [...WRITING, "check -", "inspect -", "export", "token list", "backup copy.db", "serve --port 0"];

it.each([
  ["damaged", damage, EVERY, /is damaged. .*restore a backup/],
  ["cut short", (path) => truncateSync(path, 40_000), ["export", "serve --port 0"], /is damaged/],
  ["damaged in its results", (path) => damage(path, /^runs$/), ["ingest -", "export", "backup copy.db"], /is damaged/],
  ["no database", (path) => writeFileSync(path, "Dear all, ".repeat(100)), EVERY, /not a SQLite database. .*Check/],
  ["read-only", (path) => chmodSync(path, 0o444), WRITING, /is read-only.*Let this user write/],
  ["in a read-only folder", (path) => chmodSync(dirname(path), 0o555), EVERY, /read-only, or its folder is/],
])("commands name the cause and the cure for a file that is %s", async (_, spoil, commands, message) => {
  const database = await storedDatabase();
  spoil(database);
  for (const command of commands) {
    const options = { input: ROW, wrapper, cwd: join(database, "../..") };
    const { status, stderr } = await runCli([...command.split(" "), "--db", database], options);
    expect([status, stderr], command).toEqual([1, expect.stringMatching(message)]);
    expect(stderr, command).toContain(database);
    expect(stderr, command).not.toMatch(STACK_TRACE);
  }
});

async function expectRefusals(server, calls, message) {
  for (const call of [...calls, ["GET", "/health"]]) {
    const { status, json } = await server.send(...call);
    const expected = [call[1] === "/health" ? 503 : 500, expect.stringMatching(message)];
    expect([status, json?.detail], call[1]).toEqual(expected);
    expect(json.detail).not.toContain(server.database);
  }
  expect(server.output.stderr).toMatch(new RegExp(`^The database ${server.database} [^\\n]*\\n$`));
}

describe("a server", () => {
  const [HEALTH, UPLOAD] = [
    ["GET", "/health"],
    ["POST", "/uploads", ROW],
  ];
  const EXPORTS = ["json", "csv", "jsonl", "parquet"].map((format) => ["GET", `/measurements?format=${format}`]);

  it("knows of damage before any request meets it", async () => {
    const database = await storedDatabase();
    damage(database, /^(setups|runs|hardware)$/);
    const server = await ownServer([], { database });
    await expectRefusals(server, [HEALTH, ["GET", "/leaderboard"], UPLOAD, ...EXPORTS], /is damaged/);
  });

  it("names the damage on each page that meets it", async () => {
    const database = await storedDatabase();
    damage(database, /^(setups|files|snapshots|.*hardware.*)$/);
    const server = await ownServer([], { database });
    for (const path of ["/", "/curves", "/uploads", "/hardware", "/files/a", "/s/a", "/embed/a"])
      expect((await server.page(path)).html, path).toContain("The database is damaged");
    await expectRefusals(server, [], /is damaged/);
  });

  it("says on its pages that it cannot tell who may write", async () => {
    const database = await storedDatabase();
    damage(database, /^tokens$/);
    const server = await ownServer([], { database });
    expect(await server.page("/")).toMatchObject({ status: 500, html: expect.stringContaining("is damaged") });
    await expectRefusals(server, [UPLOAD], /is damaged/);
  });

  it("learns of later damage from a job", async () => {
    const server = await ownServer([], { database: await storedDatabase() });
    await server.get("/health");
    damage(server.database, /^runs$/);
    await expectRefusals(server, [UPLOAD], /is damaged/);
  });

  it("never lets a part of an export pass for the whole", async () => {
    const server = await ownServer([], { database: await storedDatabase(manySpeeds("big-8b", 20_000)) });
    damage(server.database, /^measurements$/, (pages) => pages.slice(-2));
    const outcome = await server.send("GET", "/measurements?format=csv").catch(() => ({ status: "cut off" }));
    expect([500, "cut off"]).toContain(outcome.status);
    await expectRefusals(server, [], /is damaged/);
  });

  it("shows the results of a read-only database, and says why it takes no more", async () => {
    const database = await storedDatabase();
    chmodSync(database, 0o444);
    const server = await ownServer([], { database, wrapper });
    expect(await server.ranking("")).toEqual([["a-8b", "desk", 10]]);
    const writes = [UPLOAD, ["POST", "/snapshots", { path: "/" }], ["POST", "/hardware", { name: "Test Card" }]];
    await expectRefusals(server, [HEALTH, ...writes], /is read-only/);
  });

  it("does not store an upload in a new database once its own is deleted", async () => {
    const server = await ownServer();
    rmSync(server.database);
    await expectRefusals(server, [HEALTH, UPLOAD], /cannot be opened/);
  });
});
