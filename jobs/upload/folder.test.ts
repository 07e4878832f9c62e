import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { packTar } from "modern-tar";
import { describe, expect, it } from "vitest";
import { changeSource } from "@/jobs/change-source";
import { upload } from "@/jobs/upload";
import { LOCAL_WRITER } from "@/lib/access/writer";
import { DAMAGED, result, rows, testFolders } from "@/test/folder";
import { cryptic, crypticMapping } from "@/test/samples";

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

async function tarOf(files) {
  const members = Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body }));
  return gzipSync(await packTar(members));
}

const kinds = ({ report }) => report.tree.map(({ path, kind }) => `${path} ${kind}`);

describe("paths", () => {
  it("are kept from the root, and nothing above it is stored", async () => {
    const { write, ingest, db, disk } = testFolders();
    write({ "secret-project/results/deep/er/a.csv": rows(result(10)), "secret-project/results/plot.png": "" });
    write({ "secret-project/results/bad.json": DAMAGED, "secret-project/lone.csv": rows(result(20)) });
    const answer = await ingest("secret-project/results");
    expect(kinds(answer)).toEqual(["bad.json refused", "deep/er/a.csv result", "plot.png passed_over"]);
    await ingest("secret-project/lone.csv");
    const bytes = db.sqlite.serialize();
    expect(["deep/er/a.csv", "secret-project", basename(disk)].map((text) => bytes.includes(text))).toEqual([
      true,
      false,
      false,
    ]);
  });

  it.each(["/home/kim/a.csv", "../kim/a.csv", "C:\\Users\\kim\\a.csv", "~/kim/a.csv"])(
    "%s keeps only its last name",
    async (name) => {
      const { write, db, disk } = testFolders();
      write({ "a.csv": rows(result(10)) });
      expect(kinds(await upload(db, { files: [{ name, path: `${disk}/a.csv` }], writer: LOCAL_WRITER }))).toEqual([
        "a.csv result",
      ]);
    },
  );
});

describe.each([
  ["zip", zipOf],
  ["tgz", tarOf],
])("a %s archive", (ending, pack) => {
  const archive = `sent.${ending}`;
  const members = (project) => ({
    "results/inferboard.json": JSON.stringify({ patterns: ["{host}/{model}/**"], ...project }),
    "results/desk/a-8b/run.csv": rows(10),
    "results/rack/b-8b/run.csv": rows(20),
  });

  it("has its root in its one folder, where its project file lies", async () => {
    const { write, ingest, board } = testFolders();
    write({ [archive]: await pack(members({})) });
    expect((await ingest(archive)).status).toBe(0);
    expect(board()).toEqual(["b-8b rack 20", "a-8b desk 10"]);
    write({ [archive]: await pack(members({ quant: "FP8" })) });
    await ingest(archive);
    expect(board()).toEqual(["b-8b FP8 rack 20", "a-8b FP8 desk 10"]);
  });

  it("loses only its damaged member, and exits 1 each time", async () => {
    const { write, ingest, board } = testFolders();
    write({ [archive]: await pack({ ...members({}), "results/desk/bad.json": DAMAGED }) });
    const [first, second] = [await ingest(archive), await ingest(archive)];
    expect([first.status, first.last]).toEqual([1, "Stored 2 measurements from 1 file; 1 refused."]);
    expect(first.lines.filter((line) => line.startsWith("refused"))).toEqual([
      expect.stringContaining(`${archive}/desk/bad.json: `),
    ]);
    expect([second.status, board()]).toEqual([1, ["b-8b rack 20", "a-8b desk 10"]]);
  });

  it("is refused whole for a mistake in its project file", async () => {
    const { write, ingest, count } = testFolders();
    write({ [archive]: await pack(members({ hots: "desk" })) });
    await expect(ingest(archive)).rejects.toThrow(/inferboard.json.*"hots"/);
    expect(count("files")).toBe(0);
  });
});

describe("the exit status", () => {
  const good = { "r/a.csv": rows(result(10)) };

  it.each([
    [0, "what is no result", { ...good, "r/x.png": "", "r/run.sh": "true", "r/notes.md": "Hello." }, "r", 1],
    [1, "a damaged result", { ...good, "r/bad.json": DAMAGED }, "r", 1],
    [1, "a folder without results", { "r/notes.md": "Hello.", "r/meta.json": { hostname: "desk" } }, "r", 0],
    [1, "prose that is named outright", { ...good, "r/notes.md": "Hello." }, ["r/a.csv", "r/notes.md"], 1],
    [1, "an image that is named with a folder", { ...good, "s/x.png": "" }, ["r", "s/x.png"], 1],
    [1, "a project file alone", { "r/inferboard.json": {} }, "r/inferboard.json", 0],
  ])("is %i for %s, also the second time", async (status, _, files, paths, stored) => {
    const { write, ingest, count } = testFolders();
    write(files);
    expect([(await ingest(paths)).status, (await ingest(paths)).status]).toEqual([status, status]);
    expect([count("files"), count("uploads"), count("sources")]).toEqual([stored, stored, stored]);
  });
});

describe("inferboard.json", () => {
  const files = {
    "r/x/one.csv": rows({ model: "a-8b", value: 10 }),
    "r/y/two.csv": rows({ model: "b-8b", value: 20 }),
  };

  it.each([
    [{ include: ["x/**"] }, ["a-8b 10"]],
    [{ exclude: ["one.*"] }, ["b-8b 20"]],
    [{ exclude: ["y/"] }, ["a-8b 10"]],
    [{ patterns: ["{host}/{mode}.csv"] }, ["b-8b y mode=two 20", "a-8b x mode=one 10"]],
    [{ host: "desk", quant: "FP8", engine: "vLLM", model: "c-8b" }, ["b-8b FP8 desk vLLM 20", "a-8b FP8 desk vLLM 10"]],
    [{ hardware: "RTX 4090" }, ["b-8b NVIDIA GeForce RTX 4090 20", "a-8b NVIDIA GeForce RTX 4090 10"]],
    [{ settings: { power: 250 } }, ["b-8b power=250 20", "a-8b power=250 10"]],
    [{ host: "desk", files: [{ match: "y", host: "rack" }] }, ["b-8b rack 20", "a-8b desk 10"]],
    [{ files: [{ match: "/x/one.csv", corrections: { model: "c-8b" } }] }, ["b-8b 20", "c-8b 10"]],
  ])("%j takes effect at once, later, and no more once it is pruned", async (project, expected) => {
    const [first, later] = [testFolders(), testFolders()];
    first.write({ ...files, "r/inferboard.json": project });
    await first.ingest("r");
    later.write({ ...files, "r/inferboard.json": { host: "old" } });
    await later.ingest("r");
    later.write({ "r/inferboard.json": project });
    await later.ingest("r");
    expect([first.board(), later.board()]).toEqual([expected, expected]);
    first.write({ "r/inferboard.json": null });
    await first.ingest("r", { prune: true });
    expect(first.board()).toEqual(["b-8b 20", "a-8b 10"]);
  });

  it.each([
    [{ hots: "desk" }, /"hots"/],
    [{ host: 3 }, /"host"/],
    [{ exclude: "*.log" }, /"exclude"/],
    [{ patterns: ["{host}/{host}"] }, /"patterns.0"/],
    [{ settings: { tp: [] } }, /"settings.tp"/],
    [{ files: [{ match: "x", modle: "a" }] }, /"files.0".*"modle"/],
    [{ corrections: { date: "today" } }, /"corrections.date"/],
    ['{\n"host": }', /not valid JSON.* line 2/],
  ])("the mistake %j names its key and stores nothing", async (project, cause) => {
    const { write, ingest, count, db, disk } = testFolders();
    write({ ...files, "r/inferboard.json": project });
    await expect(ingest("r")).rejects.toThrow(cause);
    const sent = ["x/one.csv", "inferboard.json"].map((name) => ({ name, path: `${disk}/r/${name}` }));
    await expect(upload(db, { files: sent, writer: LOCAL_WRITER })).rejects.toThrow(cause);
    expect([count("files"), count("sources")]).toEqual([0, 0]);
  });

  it("maps a private shape, also in a file that is stored already", async () => {
    const { write, ingest, board } = testFolders();
    write({ "r/own.csv": cryptic("a-8b", 40) });
    expect((await ingest("r")).report.questions).not.toEqual([]);
    write({ "r/inferboard.json": { mappings: [crypticMapping()] } });
    expect([(await ingest("r")).report.questions, board()]).toEqual([[], ["a-8b 40"]]);
  });

  it("keeps clones one source by its name, also for a part of a new clone", async () => {
    const { write, ingest, values, count } = testFolders();
    for (const [clone, value] of [
      ["here", 10],
      ["there", 11],
      ["ci", 12],
    ])
      write({ [`${clone}/inferboard.json`]: { name: "lab" }, [`${clone}/x/a.csv`]: rows(result(value, 1)) });
    await ingest("here");
    await ingest("there");
    expect(values()).toEqual([11]);
    await ingest("ci/x");
    expect([values(), count("sources")]).toEqual([[12], 1]);
  });
});

describe("flags", () => {
  const files = {
    "r/desk/250.csv": rows(result(10, 1, { host: "pc", quant: "FP8", kv: "f16" })),
    "r/old/b.csv": rows(result(20, 1, { host: "pc", model: "b-8b" })),
  };
  const flagged = [
    [{ exclude: ["old"] }, ["m-8b FP8 pc kv=f16 10"]],
    [{ pattern: ["desk/{watts}", "{age}/**"] }, ["b-8b pc age=old 20", "m-8b FP8 pc kv=f16 watts=250 10"]],
    [
      { quant: "AWQ", setting: ["kv=q8_0", "fan=max"] },
      ["b-8b AWQ pc fan=max kv=q8_0 20", "m-8b FP8 pc fan=max kv=f16 10"],
    ],
    [{ quant: "AWQ", setting: ["kv=q8_0"], override: true }, ["b-8b AWQ pc kv=q8_0 20", "m-8b AWQ pc kv=q8_0 10"]],
    [{ setting: ["kv="], override: true }, ["b-8b pc 20", "m-8b FP8 pc 10"]],
  ];

  it.each(flagged)("%j does the same to new files and to stored ones", async (flags, expected) => {
    const [first, later] = [testFolders(), testFolders()];
    for (const { write } of [first, later]) write(files);
    await first.ingest("r", flags);
    await later.ingest("r");
    await later.ingest("r", flags);
    expect([first.board(), later.board()]).toEqual([expected, expected]);
    expect((await later.ingest("r", flags)).changed).toBe(false);
  });

  it("name only tonight's files when there are some, and say so", async () => {
    const { write, ingest, board } = testFolders();
    write({ "r/a.csv": rows(result(10)) });
    await ingest("r", { host: "desk" });
    write({ "r/b.csv": rows(result(20)) });
    const { lines } = await ingest("r", { host: "rack" });
    expect(board()).toEqual(["m-8b rack 20", "m-8b desk 10"]);
    expect(lines).toContainEqual(expect.stringContaining("were not applied"));
  });

  it.each([
    [{ host: "rack", override: true }, true],
    [{ host: "rack", override: true }, false],
    [{ host: "rack" }, false],
  ])("%j reaches the older rows of an appended file (given with the new rows: %s)", async (flags, atOnce) => {
    const { write, ingest, board } = testFolders();
    write({ "r/log.csv": rows(result(10, 1)) });
    await ingest("r");
    write({ "r/log.csv": rows(result(10, 1), result(20, 2, { model: "b-8b" })) });
    if (!atOnce) await ingest("r");
    await ingest("r", flags);
    expect(board()).toEqual(["b-8b rack 20", "m-8b rack 10"]);
  });

  it("refuse to remove a setting without --override", async () => {
    const { write, ingest } = testFolders();
    write(files);
    await expect(ingest("r", { setting: ["kv="] })).rejects.toThrow(/"kv" has no value/);
  });

  it("yield to corrections, which set, remove and give back settings", async () => {
    const { write, ingest, board, db } = testFolders();
    write(files);
    const { report } = await ingest("r", { setting: ["fan=max"] });
    const correct = (settings) =>
      changeSource(db, { id: report.id, writer: LOCAL_WRITER, change: { under: "desk", corrections: { settings } } });
    await correct({ kv: null, fan: "off" });
    expect(board()).toEqual(["b-8b pc fan=max 20", "m-8b FP8 pc fan=off 10"]);
    await correct({ kv: "", fan: "" });
    expect(board()).toEqual(["b-8b pc fan=max 20", "m-8b FP8 pc fan=max kv=f16 10"]);
  });
});
