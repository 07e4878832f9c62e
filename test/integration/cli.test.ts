import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openDatabase } from "@/db/connection";
import { upload } from "@/jobs/upload";
import { LOCAL_WRITER } from "@/lib/access/writer";
import { speed } from "../samples";
import { runCli } from "../server";
import { sharedServer } from "./client";

const server = sharedServer();

describe("exit statuses", () => {
  it.each([
    [0, "--help", /Usage/],
    [2, "", /Usage/],
    [2, "frobnicate", /unknown command/],
    [2, "ingest", /missing required argument/],
    [2, "serve --port many", /0 to 65535/],
    [2, "ingest - --server nowhere", /Expected an address/],
    [2, "ingest - --mapping absent.json", /--mapping absent.json/],
    [2, "export --format xml", /csv, jsonl, parquet/],
    [2, "token create local", /name/],
    [1, "inspect absent.csv", /absent.csv: there is no such file/],
    [1, "inspect package.json/inside", /package.json\/inside/],
    [1, "inspect -", /standard input: .*empty/],
    [1, "token revoke nobody", /no live token/],
    [1, "backup absent/copy.db", /could not be written/],
  ])("%i for `%s`, with a reason and no stack trace", async (expected, line, reason) => {
    const { status, stdout, stderr } = await server.cli(line.split(" ").filter(Boolean));
    expect(status).toBe(expected);
    expect(stdout + stderr).toMatch(reason);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it("1 for a port that is taken, leaving no database behind", async () => {
    const database = join(server.folder, "second.db");
    const ran = await runCli(["serve", "--port", new URL(server.url).port, "--db", database]);
    expect(ran).toMatchObject({ status: 1, stderr: expect.stringContaining("in use") });
    expect(existsSync(database)).toBe(false);
  });

  it("2 for an export over the database", async () => {
    expect((await server.cli(["export", "-o", server.database])).status).toBe(2);
    expect(readFileSync(server.database).subarray(0, 6).toString()).toBe("SQLite");
  });
});

describe("the database's place", () => {
  it("is --db, else INFERBOARD_DB, else under the working directory", async () => {
    const options = { cwd: join(server.file("place/.keep", ""), ".."), input: speed("a-8b", "desk", 1) };
    const made = () => ["flag.db", "env.db", "data/inferboard.db"].map((name) => existsSync(join(options.cwd, name)));
    await runCli(["inspect", "-"], options);
    expect((await runCli(["export"], options)).stderr).toContain("There is no database");
    expect(made()).toEqual([false, false, false]);
    await runCli(["ingest", "-", "--db", "flag.db"], { ...options, env: { INFERBOARD_DB: "env.db" } });
    expect(made()).toEqual([true, false, false]);
    await runCli(["ingest", "-"], { ...options, env: { INFERBOARD_DB: "env.db" } });
    expect(made()).toEqual([true, true, false]);
    await runCli(["ingest", "-"], options);
    expect(made()).toEqual([true, true, true]);
  });
});

describe("inspect", () => {
  it("prints the reading, and stores nothing", async () => {
    const input = "model,metric,value,unit\nQwen/Qwen3-14B-AWQ,ttft_s,1097,ms\n";
    const reading = JSON.parse((await server.cli(["inspect", "-", "--json"], { input })).stdout);
    expect(reading).toMatchObject({ warnings: [], questions: [], unread: [] });
    expect(reading.runs).toMatchObject([
      {
        model: "qwen3-14b",
        quant: "AWQ",
        host: null,
        points: [{ measurements: [{ metric: "ttft_s", value: 1.097 }] }],
      },
    ]);
    expect((await server.cli(["inspect", "-"], { input })).stdout).toMatch(/1\.10 s.*line 2/);
    expect((await server.get("/measurements?model=qwen3-14b")).total).toBe(0);
  });
});

describe.each(["local", "remote"])("%s", (way) => {
  const run = (args, options = {}) =>
    way === "local" ? server.cli(args, options) : runCli([...args, "--server", server.url], options);

  it("ingest walks a folder, passes over hidden files and prose, and exits 0", async () => {
    server.file(`${way}/deep/b.csv`, speed("b-8b", way, 20));
    server.file(`${way}/.hidden/c.csv`, speed("c-8b", way, 30));
    server.file(`${way}/notes.txt`, "Remember the milk.\n");
    server.file(`${way}/a.csv`, speed("a-8b", way, 10));
    const { status, stdout } = await run(["ingest", join(server.folder, way)]);
    expect(status).toBe(0);
    expect(stdout).toContain(`${way}: 3 files; 2 read.\nPassed over 1 text.`);
    expect(stdout).toContain("Stored 2 measurements from 2 files.");
    expect(await server.ranking(`host=${way}`)).toEqual([
      ["b-8b", way, 20],
      ["a-8b", way, 10],
    ]);
  });

  it("ingest reads standard input with hints, and exits 0 for the same again", async () => {
    const args = ["ingest", "-", "--model", `piped-${way}`, "--host", "pipe"];
    const input = `metric,value,notes\ndecode_tps,14,${way}\n`;
    expect((await run(args, { input })).status).toBe(0);
    expect(await run(args, { input })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("1 already stored"),
    });
    expect(await server.ranking(`model=piped-${way}`)).toEqual([[`piped-${way}`, "pipe", 14]]);
  });

  it("ingest gives the reason when its only file is refused", async () => {
    expect(await run(["ingest", "-"])).toMatchObject({ status: 1, stderr: expect.stringContaining("empty") });
  });

  it("check exits 1 on a regression only, and stores nothing", async () => {
    const model = `checked-${way}`;
    await server.store(speed(model, "ci", 100));
    const check = (input, ...flags) => run(["check", "-", ...flags], { input });
    const later = (value) => speed(model, "ci", value, "2026-03-02");
    expect(await check(later(97))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("No regression in 1 figure"),
    });
    const worse = await check(later(80), "--markdown");
    expect(worse.status).toBe(1);
    expect(worse.stdout).toMatch(
      /^\| Setup \|.*\n\| --- .*\n.*\| 100 tok\/s \| 80\.0 tok\/s \| .20(\.0)?% \| REGRESSION/,
    );
    expect(await check(later("OOM"))).toMatchObject({ status: 1, stdout: expect.stringContaining("REGRESSION") });
    expect(await check(JSON.stringify({ model, tps: 12.5 }))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Nothing was checked"),
      stderr: expect.stringContaining("question: What is /tps"),
    });
    expect(await check(speed(model, "other", 1))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Nothing was compared"),
    });
    expect((await server.get(`/measurements?model=${model}`)).total).toBe(1);
  });
});

it("refuses a file that cannot be opened, and stores the others", async () => {
  const db = openDatabase(server.database);
  const paths = [join(server.folder, "vanished.csv"), server.file("kept.csv", speed("a-8b", "kept", 3))];
  const { files } = await upload(db, { files: paths.map((path) => ({ name: path, path })), writer: LOCAL_WRITER });
  db.sqlite.close();
  expect(files).toMatchObject([
    { status: "refused", detail: expect.stringContaining("cannot be opened") },
    { status: "stored" },
  ]);
});

it("leaves a file that is no database as it was", async () => {
  const path = join(server.folder, "letter.txt");
  writeFileSync(path, "Dear all, ".repeat(100));
  expect(await runCli(["token", "list", "--db", path])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not a SQLite database"),
  });
  expect(readFileSync(path, "utf8")).toBe("Dear all, ".repeat(100));
});
