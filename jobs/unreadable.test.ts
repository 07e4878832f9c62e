import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { expect, it } from "vitest";
import { LOCAL_WRITER } from "@/lib/access/writer";
import { DAMAGED, result, rows, testFolders } from "@/test/folder";
import { benchRecord } from "@/test/read-folder";
import { changeSource } from "./change-source";
import { changeUpload } from "./change-upload";
import { merge } from "./merge";
import { reindex } from "./reindex";

const KEPT = "Its stored results were kept.";

async function storedFolder(files) {
  const folders = testFolders();
  folders.write(Object.fromEntries(Object.entries(files).map(([name, content]) => [`results/${name}`, content])));
  const { id, report } = await folders.ingest("results");
  /** Other bytes under the same id stand for a reader that has become stricter. */
  const spoil = (name, content) =>
    folders.db.sqlite
      .prepare(
        "UPDATE originals SET gzip = ? WHERE file_id = (SELECT id FROM files WHERE name = ? ORDER BY rowid DESC)",
      )
      .run(gzipSync(content), name);
  return { ...folders, spoil, upload: id, source: report.id };
}

const tar = (members) =>
  packTar(Object.entries(members).map(([name, body]) => ({ header: { name, size: body.length }, body })));

it.each([
  ["refused", DAMAGED],
  ["passed over", "Nothing to see"],
  ["taken for a sidecar", '{"model": "m-8b", "gpu": "RTX 4090"}'],
])("a file of a folder that would be %s keeps its results, and the others are read", async (_, content) => {
  const { db, spoil, values, write, ingest } = await storedFolder({
    "a.csv": rows(result(11.5, 1)),
    "b.csv": rows(result(22.5, 2)),
  });
  spoil("a.csv", content);
  spoil("b.csv", rows(result(23.5, 2)));
  write({ "results/c.csv": rows(result(33.5, 3)) });
  expect((await ingest("results")).lines.join("\n")).toContain(KEPT);
  expect(await reindex(db)).toMatchObject({
    files: 3,
    unreadable: [expect.stringMatching(/^results\/a.csv: \w.*\. Its/)],
  });
  expect(values()).toEqual([11.5, 23.5, 33.5]);
});

it("so does a member of an archive, until its owner removes it", async () => {
  const members = { "a.csv": rows(result(11.5, 1)), "b.csv": rows(result(22.5, 2)), "cut.json": DAMAGED };
  const { db, spoil, values, source } = await storedFolder({ "old.tar": await tar(members) });
  expect((await reindex(db)).unreadable).toEqual([]);
  spoil("old.tar", await tar({ ...members, "a.csv": DAMAGED }));
  for (const _ of ["first", "again"]) {
    expect((await reindex(db)).unreadable).toEqual([expect.stringMatching(/^results\/old.tar\/a.csv: /)]);
    expect(values()).toEqual([11.5, 22.5]);
  }
  await changeSource(db, { id: source, writer: LOCAL_WRITER, change: { remove: ["old.tar/a.csv"] } });
  expect(values()).toEqual([22.5]);
});

it("an unreadable project file keeps the results of its folder", async () => {
  const { db, spoil, values } = await storedFolder({
    "a.csv": rows(result(11.5)),
    "inferboard.json": { host: "desk" },
  });
  spoil("inferboard.json", "{");
  expect((await reindex(db)).unreadable).toEqual([expect.stringMatching(/^results: .*inferboard.json/)]);
  expect(values()).toEqual([11.5]);
});

it("a copy of an unreadable file still counts once", async () => {
  const { db, spoil, values } = await storedFolder({
    "raw.json": JSON.stringify([...benchRecord(81.299_151), ...benchRecord(1243.508_106, { n_prompt: 512, n_gen: 0 })]),
    "summary.csv": "date,model,prompt_tokens,pp_tps,tg_tps\n2026-03-01,Tiny 3B,512,1243.51,81.30\n",
  });
  expect(values()).toEqual([81.299_151, 1243.508_106]);
  spoil("raw.json", DAMAGED);
  for (const _ of ["first", "again"]) {
    await reindex(db);
    expect(values()).toEqual([81.299_151, 1243.508_106]);
  }
});

it("a correction that could not reach kept results is refused", async () => {
  const { db, spoil, board, upload } = await storedFolder({ "a.csv": rows(result(11.5)) });
  const before = board();
  spoil("a.csv", DAMAGED);
  const change = { corrections: { host: "desk" } };
  await expect(changeUpload(db, { id: upload, writer: LOCAL_WRITER, change })).rejects.toThrow(/^a.csv: .*corrected/);
  expect(board()).toEqual(before);
});

it("so is a merge", async () => {
  const { db, spoil, board } = await storedFolder({
    "a.csv": rows(result(11.5)),
    "b.csv": rows(result(22.5, 2, { model: "n-8b" })),
  });
  const before = board();
  spoil("a.csv", DAMAGED);
  const merged = merge(db, { kind: "model", from: "m-8b", into: "n-8b", writer: LOCAL_WRITER });
  await expect(merged).rejects.toThrow(/^a.csv: .*corrected/);
  expect(board()).toEqual(before);
});
