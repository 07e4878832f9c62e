import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, it, vi } from "vitest";
import { exportRows } from "@/db/export/export";
import { LOCAL_WRITER } from "@/lib/access/writer";
import { LIMITS } from "@/lib/api/limits";
import { measurementsQuery } from "@/lib/api/measurements";
import { testDatabase } from "@/test/database";
import { upload } from "../upload";

// With limits this low, a few hundred rows are too many for a file.
vi.mock("@/lib/api/limits", async (original) => ({
  LIMITS: { ...(await original()).LIMITS, measurements_per_file: 200, file_bytes: 2 ** 17 },
}));

const sweep = (model, trials, rest = {}) =>
  Array.from({ length: trials }, (_, trial) =>
    [1, 2, 4].flatMap((concurrency) => [
      { model, concurrency, value: 60 / concurrency + trial, notes: 'Said "fine",\ntwice', ...rest },
      { model, concurrency, metric: "ttft_s", value: concurrency / 10 + trial / 100, ...rest },
    ]),
  ).flat();

/** One run of it is longer than a part may be. */
async function largeDatabase() {
  const database = testDatabase();
  await database.storeRows(...sweep("long-8b", 30));
  await database.storeRows(...["a", "b", "c", "d"].flatMap((name) => sweep(`${name}-8b`, 5, { tp: 2 })));
  await database.storeRows({ model: "failed-8b", metric: "load_status", value: "OOM" }, { model: null, value: 7 });
  return database;
}

const exportOf = ({ db }, format) => buffer(exportRows(db.sqlite.name, measurementsQuery.parse({}), format));

function ingest({ db }, name, bytes, options = {}) {
  const path = join(dirname(db.sqlite.name), "sent");
  writeFileSync(path, bytes);
  return upload(db, { files: [{ name, path }], writer: LOCAL_WRITER, source: "exports", ...options });
}

const boardsOf = ({ view }) =>
  ["metric=decode_tps", "metric=ttft_s&concurrency=4"].map((query) =>
    view("leaderboard", query).rows.map(({ setup, rank, value, figure }) => [setup, rank, value, figure.results]),
  );

it.each(["csv", "jsonl", "parquet"])(
  "an export as %s that is past the limits gives the same boards",
  async (format) => {
    const [original, copy] = [await largeDatabase(), testDatabase()];
    const bytes = await exportOf(original, format);
    // The name of a file is evidence, but an export leaves nothing to be filled in.
    const { files, measurements } = await ingest(copy, `vllm-rtx-4090.${format}`, bytes);
    expect(measurements).toBe(301);
    expect(files.map(({ status, measurements }) => [status, measurements])).toEqual([
      ["stored", 100],
      ["stored", 80],
      ["stored", 90],
      ["stored", 31],
    ]);
    expect(boardsOf(copy)).toEqual(boardsOf(original));
    expect(await ingest(copy, `vllm-rtx-4090.${format}`, bytes)).toMatchObject({ duplicate: true, changed: false });
  },
);

it("a later export at the same path is refused until it is told to replace the first", async () => {
  const [original, copy] = [await largeDatabase(), testDatabase()];
  await ingest(copy, "all.csv", await exportOf(original, "csv"));
  await original.storeRows(...sweep("long-8b", 2, { value: 99 }));
  const later = await exportOf(original, "csv");
  await expect(ingest(copy, "all.csv", later)).rejects.toThrow("Give --prune");
  await ingest(copy, "all.csv", later, { prune: true });
  expect(boardsOf(copy)).toEqual(boardsOf(original));
});

it("an export that is cut off is refused whole", async () => {
  const bytes = await exportOf(await largeDatabase(), "jsonl");
  await expect(ingest(testDatabase(), "all.jsonl", bytes.subarray(0, -20))).rejects.toThrow(
    "all.jsonl: The export is damaged or cut off",
  );
});

it("the start of an export, as the upload page sends it, is refused with the way to store it", async () => {
  const bytes = await exportOf(await largeDatabase(), "csv");
  const { files } = await ingest(testDatabase(), "all.csv", Buffer.alloc(LIMITS.file_bytes + 1, bytes));
  expect(files).toMatchObject([{ status: "refused", detail: expect.stringContaining("`inferboard ingest`") }]);
});
