import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { needsUpgrade } from "@/db/read/sources";
import { testDatabase } from "@/test/database";
import { testFolders } from "@/test/folder";
import { OLDER_FOLDER } from "@/test/older-folder";
import { reindex, upgrade } from "./reindex";

const OLDER = gunzipSync(readFileSync(join(import.meta.dirname, "../test/fixtures/format-1-folder.db.gz")));
const BOARD = ["qwen3-8b Study 88.456", "gemma3-4b Q8_0 Study 66.5", "phi4-14b rack 44.5", "llama3-8b rack 33.5"];

function olderDatabase() {
  const folders = testFolders(testDatabase(OLDER));
  const links = folders.db.sqlite.prepare("SELECT runs.id, name FROM runs JOIN files ON files.id = file_id").all();
  return { ...folders, links };
}

it("a new database needs no upgrade", () => {
  expect(needsUpgrade(testDatabase().db)).toBe(false);
});

it("an older database keeps its names and links, and counts a copy once", async () => {
  const { db, board, values, links, view } = olderDatabase();
  expect([needsUpgrade(db), values().includes(88.5)]).toEqual([true, true]);
  for (const step of [upgrade, reindex]) {
    await step(db);
    expect([needsUpgrade(db), values().includes(88.5), board()]).toEqual([false, false, BOARD]);
    const led = Object.fromEntries(links.map(({ id, name }) => [name, view("run", "", id).rows[0].setup]));
    expect(Object.keys(led)).toHaveLength(6);
    expect([led["summary.md"], led["first.json"], led["gpu.csv"]]).toEqual(Array(3).fill(led["raw.csv"]));
  }
});

it("its folder and its archive come again without losing those names, and are known from then on", async () => {
  const { db, board, write, ingest, values, count } = olderDatabase();
  await upgrade(db);
  write(OLDER_FOLDER);
  await ingest("results");
  await ingest("more.zip");
  expect([board(), count("setups"), count("sources")]).toEqual([BOARD, 4, 2]);
  write({ "results/slip.csv": OLDER_FOLDER["results/slip.csv"].replace("66.5", "67.5") });
  await ingest("results");
  expect([board("model=gemma3-4b"), values().includes(66.5)]).toEqual([["gemma3-4b Q8_0 Study 67.5"], false]);
});

it("an original that cannot be read any more does not keep it from opening", async () => {
  const { db, board } = olderDatabase();
  db.sqlite.exec(
    "UPDATE originals SET gzip = x'00' WHERE file_id = (SELECT id FROM files WHERE name LIKE '%slip.csv')",
  );
  expect(await upgrade(db)).toEqual([expect.stringMatching(/^slip.csv: The stored original is damaged/)]);
  expect(board()).toEqual(BOARD);
});

it("finds nothing to upgrade in a new database", () => {
  expect(needsUpgrade(testDatabase().db)).toBe(false);
});
