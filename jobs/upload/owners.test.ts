import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { read } from "@/db/cache";
import { reportOf } from "@/db/read/source-report";
import { findSource } from "@/db/read/sources";
import { changeSource, projectOfSource } from "@/jobs/change-source";
import { changeUpload, deleteUpload } from "@/jobs/change-upload";
import { upload } from "@/jobs/upload";
import { LOCAL_WRITER as writer } from "@/lib/access/writer";
import { result, rows, testFolders } from "@/test/folder";

const [KIM, SAM] = ["kim", "sam"].map((name) => ({ name, admin: false }));
const other = (value) => rows(result(value, 1, { model: "b-8b" }));

/** Sends files by their names and texts, as the API does. */
function withSender() {
  const folders = testFolders();
  const send = (texts, job = {}) => {
    const files = Object.entries(texts).map(([name, text], at) => {
      folders.write({ [at]: text });
      return { name, path: join(folders.disk, String(at)), ...job.said };
    });
    return upload(folders.db, { files, writer: KIM, ...job });
  };
  return { ...folders, send };
}

describe("over the API", () => {
  it.each([
    ["a bare name never succeeds", {}, {}, [10, 100]],
    ["nor does a folder's name", { folder: "r" }, { folder: "r" }, [10, 100]],
    ["nor another source", { source: "a" }, { source: "b" }, [10, 100]],
    ["nor another uploader's source of that name", { source: "a" }, { source: "a", writer: SAM }, [10, 100]],
    ["the same source does", { source: "a" }, { source: "a" }, [10]],
  ])("%s", async (_, first, second, stored) => {
    const { send, values } = withSender();
    await send({ "a.csv": rows(result(100, 1)) }, first);
    await send({ "a.csv": rows(result(10, 1)) }, second);
    expect(values()).toEqual(stored);
  });

  it("files that share a name are told apart, and pooled only as other files would be", async () => {
    const { write, disk, db, board } = testFolders();
    const send = (...texts) => {
      write({ ...texts });
      const files = texts.map((_, at) => ({ name: "run.csv", path: join(disk, String(at)) }));
      return upload(db, { files, writer });
    };
    const { report } = await send(rows(result(10, 1)), rows(result(12, 1)), rows(result(14, 1)));
    expect(report.tree.map(({ path }) => path)).toEqual(["run (2).csv", "run (3).csv", "run.csv"]);
    expect(board()).toEqual(["m-8b 12"]);
  });

  it("a source is also known by its id, or by a name that the same files come with later", async () => {
    const { send, values, count } = withSender();
    const { report } = await send({ "a.csv": rows(result(100, 1)) });
    await send({ "a.csv": rows(result(50, 1)) }, { source: report.id });
    await send({ "a.csv": rows(result(50, 1)) }, { source: "nightly" });
    await send({ "a.csv": rows(result(10, 1)) }, { source: "nightly" });
    expect([values(), count("sources")]).toEqual([[10], 1]);
  });

  it("a dry run reports what storing does, and writes nothing", async () => {
    const { send, db } = withSender();
    const job = { source: "lab", folder: "r", prune: true };
    await send(
      { "a.csv": rows(result(100, 1)), "b.csv": other(20), "c.csv": rows(result(5, 1, { model: "c-8b" })) },
      job,
    );
    const next = { "a.csv": rows(result(10, 1)), "b.csv": other(20), "x.png": "" };
    const changing = { ...job, override: true, said: { host: "desk" } };
    const outline = ({ report: { setups, tree }, pruned, changed, measurements }) => [
      setups.map(({ setup, host, figures }) => [setup, host, figures[0].figure.value]),
      { tree, pruned, changed, measurements },
    ];
    const before = db.sqlite.serialize();
    const dry = await send(next, { ...changing, dry_run: true });
    expect(db.sqlite.serialize().equals(before)).toBe(true);
    expect(outline(dry)).toEqual(outline(await send(next, changing)));
    expect(dry.report.setups.map(({ model, host }) => `${model} ${host}`)).toEqual(["b-8b desk", "m-8b desk"]);
  });

  it("another uploader cannot change, prune or take over a source", async () => {
    const { send, board, db } = withSender();
    const own = { "a.csv": rows(result(10, 1)), "b.csv": other(20) };
    const { id, report } = await send(own, { folder: "r", location: "here", said: { host: "desk" } });
    const hostile = { writer: SAM, prune: true, override: true, said: { host: "mine" }, folder: "r" };
    await send({ "a.csv": own["a.csv"] }, { ...hostile, source: report.id, exclude: ["b.csv"], remove: ["a.csv"] });
    await send({ "deep/a.csv": own["a.csv"], "deep/b.csv": own["b.csv"] }, { ...hostile, location: "here" });
    for (const attempt of [
      () => changeSource(db, { id: report.id, writer: SAM, change: { remove: ["a.csv"], under: "" } }),
      () => projectOfSource(db, { id: report.id, writer: SAM }),
      () => deleteUpload(db, { id, writer: SAM }),
    ])
      await expect(attempt()).rejects.toMatchObject({ status: 403 });
    expect(board()).toEqual(["b-8b desk 20", "m-8b desk 10"]);
    expect(db.sqlite.prepare("SELECT owner FROM sources").pluck().all()).toEqual(["kim"]);
  });
});

describe("one upload of a source", () => {
  async function twoUploads() {
    const folders = testFolders();
    folders.write({ "r/inferboard.json": { host: "desk" }, "r/a.csv": rows(result(100, 1)), "r/b.csv": other(20) });
    const first = await folders.ingest("r");
    folders.write({ "r/a.csv": rows(result(10, 1)) });
    const second = await folders.ingest("r");
    const withdraw = ({ id }, withdrawn) => changeUpload(folders.db, { id, writer, change: { withdrawn } });
    return { ...folders, first, second, withdraw };
  }

  it("gives way to what it succeeded while it is withdrawn, also after another ingest", async () => {
    const { second, withdraw, board, ingest } = await twoUploads();
    await withdraw(second, true);
    expect((await ingest("r")).lines).toContainEqual(expect.stringContaining("is withdrawn"));
    expect(board()).toEqual(["m-8b desk 100", "b-8b desk 20"]);
    await withdraw(second, false);
    expect(board()).toEqual(["b-8b desk 20", "m-8b desk 10"]);
  });

  it("leaves the later one its names when it is withdrawn or deleted", async () => {
    const { first, withdraw, board, db, ingest } = await twoUploads();
    await withdraw(first, true);
    expect(board()).toEqual(["m-8b desk 10"]);
    const { tree } = read(db, () => reportOf(db, findSource(db, first.report.id)));
    expect(tree.find(({ path }) => path === "b.csv")).toMatchObject({ kind: "left_out", detail: "withdrawn" });
    await deleteUpload(db, { id: first.id, writer });
    expect(board()).toEqual(["m-8b desk 10"]);
    await ingest("r");
    expect(board()).toEqual(["b-8b desk 20", "m-8b desk 10"]);
  });

  it("that only changed the project file takes that change with it", async () => {
    const { write, ingest, withdraw, board } = await twoUploads();
    write({ "r/inferboard.json": { host: "rack" } });
    await withdraw(await ingest("r"), true);
    expect(board()).toEqual(["b-8b desk 20", "m-8b desk 10"]);
  });

  it("takes no renamed file with it when it is deleted, and the last leaves nothing", async () => {
    const { first, second, write, ingest, board, db, count } = await twoUploads();
    write({ "r/b.csv": null, "r/c.csv": other(20) });
    await ingest("r", { prune: true });
    await deleteUpload(db, { id: second.id, writer });
    expect(board()).toEqual(["m-8b desk 100", "b-8b desk 20"]);
    await deleteUpload(db, { id: first.id, writer });
    expect(["sources", "entries", "files", "originals", "runs"].map(count)).toEqual([0, 0, 0, 0, 0]);
  });
});

it("a removed path stays out of later ingests until it is restored", async () => {
  const { write, ingest, values, db } = testFolders();
  write({ "r/x/a.csv": rows(result(10, 1)), "r/b.csv": other(20) });
  const { id } = (await ingest("r")).report;
  const change = (asked) => changeSource(db, { id, writer, change: { under: "", ...asked } });
  await expect(change({ remove: ["nowhere"] })).rejects.toThrow('no file or folder "nowhere"');
  await change({ remove: ["x"] });
  write({ "r/x/new.csv": rows(result(30, 2)) });
  expect([(await ingest("r")).status, values()]).toEqual([0, [20]]);
  expect(await projectOfSource(db, { id, writer })).toEqual({ exclude: ["/x"] });
  await change({ restore: ["x"] });
  expect(values()).toEqual([10, 20]);
  await ingest("r");
  expect(values()).toEqual([10, 20, 30]);
});
