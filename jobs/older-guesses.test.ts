import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { setRulesVersion } from "@/db/write/sources";
import { testDatabase } from "@/test/database";
import { rows, testFolders } from "@/test/folder";
import { reindex, upgrade } from "./reindex";

/** The database is what `ingest results` made of these in the last release that told no guesses apart. */
const OLDER = gunzipSync(readFileSync(join(import.meta.dirname, "../test/fixtures/format-3-folder.db.gz")));
const FILES = {
  "results/load.csv":
    "date,model,zork,input_tokens,decode_tps\n2026-03-01,a-8b,3,1024,70.5\n2026-03-01,a-8b,7,1024,40.5\n2026-03-01,a-8b,11,1024,20.5\n",
  "results/unit.csv": "date,model,concurrency,input_tokens,ttft_ms,tpot\n2026-03-01,b-8b,1,1024,200,4\n",
  "results/plain.csv": "date,model,concurrency,input_tokens,decode_tps\n2026-03-01,c-8b,1,1024,55.5\n",
  // It asked about this one, and stored no figure.
  "results/asked.csv": "date,model,prompt_tokens,tps\n2026-03-01,d-8b,1024,61.4\n",
};
const SOURCE = "bb1f1b5be3f8";
const RANKED = [250, 70.5, 55.5, 40.5, 20.5];

function olderFolder(changes = {}) {
  const folders = testFolders(testDatabase(OLDER));
  folders.write({ ...FILES, ...changes });
  return { ...folders, sync: (flags) => folders.ingest("results", { source: SOURCE, ...flags }) };
}

it("figures keep their ranks and setups when their folder is read again, and an open question gains none", async () => {
  const { ranked, evidence, view, sync, count } = olderFolder({ "results/new.csv": rows({ model: "e-8b", value: 9 }) });
  const setups = () => view("leaderboard").rows.map(({ setup }) => setup);
  const before = setups();
  expect(ranked()).toEqual(RANKED);
  await sync();
  expect([ranked(), evidence("e2e_tps").guessed, count("mappings")]).toEqual([[...RANKED, 9], [61.4], 0]);
  expect(setups().slice(0, RANKED.length)).toEqual(before);
});

it("so they do when a database is read again as it is opened", async () => {
  const { db, ranked, evidence } = olderFolder();
  setRulesVersion(db, 1);
  await upgrade(db);
  expect([ranked(), evidence("e2e_tps").guessed]).toEqual([RANKED, [61.4]]);
});

it("of an appended file, only the new rows are guesses", async () => {
  const { ranked, evidence, sync } = olderFolder({
    "results/unit.csv": `${FILES["results/unit.csv"]}2026-03-02,e-8b,1,1024,300,5\n`,
  });
  await sync();
  expect([ranked(), evidence().guessed]).toEqual([RANKED, [200]]);
});

it("a reindex names the files whose figures became guesses, once", async () => {
  const { db, ranked } = olderFolder();
  expect(await reindex(db)).toMatchObject({
    guesses: 7,
    demoted: [
      { path: "results/load.csv", upload: SOURCE, figures: 3 },
      { path: "results/unit.csv", upload: SOURCE, figures: 2 },
    ],
  });
  expect([ranked(), ranked("metric=ttft_s")]).toEqual([[55.5], [0.2]]);
  expect(await reindex(db)).toMatchObject({ guesses: 7, demoted: [] });
});

it.each([
  ["a reindex", ({ db }) => reindex(db, { acceptGuesses: true })],
  ["an ingest", ({ sync }) => sync({ accept_guesses: true })],
])("%s with --accept-guesses leaves no later reindex a rank to take", async (_, accept) => {
  const folders = olderFolder();
  await accept(folders);
  expect(await reindex(folders.db)).toMatchObject({ guesses: 0, demoted: [] });
  expect([folders.ranked(), folders.ranked("metric=e2e_tps")]).toEqual([RANKED, [61.4]]);
});
