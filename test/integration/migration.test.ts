import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterEach, beforeEach, expect, it } from "vitest";
import { openDatabase } from "@/db/connection";
import { speed } from "../samples";
import { ROOT, runCli, temporaryFolder } from "../server";

const JOURNAL = JSON.parse(readFileSync(join(ROOT, "drizzle/meta/_journal.json"), "utf8"));
const FORMAT = JOURNAL.entries.length;

let folder = "";
let database = "";
beforeEach(() => {
  folder = temporaryFolder();
  database = join(folder, "results.db");
});
afterEach(() => rmSync(folder, { recursive: true }));

const ingest = (model) => runCli(["ingest", "-", "--db", database], { input: speed(model, "desk", 10) });

/** Opens the database as a later release would that has one more migration. */
function upgradeWith(sql) {
  const migrations = join(folder, "drizzle");
  cpSync(join(ROOT, "drizzle"), migrations, { recursive: true });
  const entries = [...JOURNAL.entries, { ...JOURNAL.entries[0], idx: FORMAT, tag: "later" }];
  writeFileSync(join(migrations, "meta/_journal.json"), JSON.stringify({ ...JOURNAL, entries }));
  writeFileSync(join(migrations, "later.sql"), sql);
  openDatabase(database, migrations).sqlite.close();
}

function stateOf(path) {
  const sqlite = new Sqlite(path);
  const originals = sqlite.prepare("SELECT count(*) FROM originals").pluck().get();
  const format = sqlite.pragma("user_version", { simple: true });
  sqlite.close();
  return { format, originals };
}

it("migrates after a backup, and keeps the originals when a table is rebuilt", async () => {
  await ingest("a-8b");
  upgradeWith(`PRAGMA foreign_keys = OFF;
    CREATE TABLE new_uploads (id text PRIMARY KEY, created_at, uploader, example, withdrawn);
    INSERT INTO new_uploads SELECT id, created_at, uploader, example, withdrawn FROM uploads;
    DROP TABLE uploads;
    ALTER TABLE new_uploads RENAME TO uploads;`);
  expect(stateOf(database)).toEqual({ format: FORMAT + 1, originals: 1 });
  expect(stateOf(`${database}.format-${FORMAT}.bak`)).toEqual({ format: FORMAT, originals: 1 });
});

it.each([
  ["fails", "DELETE FROM originals; SELECT * FROM nowhere", /nowhere/],
  ["orphans rows", "DELETE FROM uploads", /would lose rows/],
])("undoes a migration that %s", async (_, sql, cause) => {
  await ingest("a-8b");
  expect(() => upgradeWith(sql)).toThrow(cause);
  expect(stateOf(database)).toEqual({ format: FORMAT, originals: 1 });
});

it.each([
  ["from a newer version", `PRAGMA user_version = ${FORMAT + 1}`, /newer Inferboard/],
  ["of another program", "PRAGMA application_id = 7", /not an Inferboard database/],
])("refuses a database %s untouched", async (_, sql, cause) => {
  await ingest("a-8b");
  new Sqlite(database).exec(sql).close();
  const before = readFileSync(database);
  for (const ran of [await ingest("b-8b"), await runCli(["serve", "--port", "0", "--db", database])])
    expect(ran).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
  expect(readFileSync(database).equals(before)).toBe(true);
  expect(readdirSync(folder)).toEqual(["results.db"]);
});

it("lets several processes create one database at once", async () => {
  const ran = await Promise.all(["a", "b", "c", "d"].map(ingest));
  expect(ran.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect(stateOf(database)).toEqual({ format: FORMAT, originals: 4 });
});
