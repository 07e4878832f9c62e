import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { LIMITS } from "@/lib/api/limits";
import { manySpeeds, speed } from "../samples";
import { sharedServer } from "./client";

const server = sharedServer();
const uploadCount = async () => (await server.get("/uploads")).total;

function form(fields, content) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  if (content) body.set("file", new Blob([content]), "results.csv");
  return body;
}

describe("an upload", () => {
  it("stores the files of a form, and links to its page", async () => {
    const { status, json } = await server.upload({
      "a.csv": speed("a-8b", "form", 41),
      "b.csv": speed("b-8b", "form", 52),
    });
    expect(status).toBe(201);
    expect(json).toMatchObject({ url: `${server.url}/uploads/${json.id}`, duplicate: false, runs: 2, measurements: 2 });
    expect(await server.ranking("host=form")).toEqual([
      ["b-8b", "form", 52],
      ["a-8b", "form", 41],
    ]);
    expect((await server.page(`/uploads/${json.id}`)).html).toContain("b.csv");
  });

  it("takes a raw body, and makes no directory of its name public", async () => {
    const { id } = await server.must("POST", "/uploads?name=/home/kim/raw.csv", speed("a-8b", "raw", 33));
    expect((await server.get(`/uploads/${id}`)).files).toMatchObject([{ name: "raw.csv", measurements: 1 }]);
  });

  it("stores nothing in a dry run, and previews the figures", async () => {
    const before = await uploadCount();
    const { status, json } = await server.upload({ "a.csv": speed("a-8b", "dry", 12.5) }, "?dry_run=true");
    expect([status, json.id, json.measurements]).toEqual([200, null, 1]);
    expect(json.files[0].preview.figures).toMatchObject([{ metric: "decode_tps", value: 12.5 }]);
    expect(await uploadCount()).toBe(before);
  });

  it("changes nothing for the same bytes, and says that a new hint was not applied", async () => {
    const content = "model,metric,value\ntwice-8b,decode_tps,20\n";
    const { id } = await server.store(content, "?host=first");
    expect((await server.store(content, "?host=first")).files[0].detail).toBeNull();
    const { status, json } = await server.upload({ "other-name.csv": content }, "?host=second");
    expect([status, json.id, json.duplicate]).toEqual([200, id, true]);
    expect(json.files[0].detail).toContain("not applied");
    expect(await server.ranking("model=twice-8b")).toEqual([["twice-8b", "first", 20]]);
  });

  it("counts a file once that it holds twice", async () => {
    const content = speed("a-8b", "pair", 20);
    const { json } = await server.upload({ "a.csv": content, "b.csv": content });
    expect(json.files.map(({ status }) => status)).toEqual(["stored", "duplicate"]);
    expect((await server.get("/measurements?host=pair")).total).toBe(1);
  });

  it("stores the good files beside refused ones", async () => {
    const { status, json } = await server.upload({
      "cut.json": '{"a": [1, ',
      "good.csv": speed("a-8b", "mixed", 9),
      "empty.txt": "",
    });
    expect(status).toBe(201);
    expect(json.files.map((file) => file.status)).toEqual(["refused", "stored", "refused"]);
    expect((await server.get(`/uploads/${json.id}`)).files.map(({ name }) => name)).toEqual(["good.csv"]);
  });

  it("fills only gaps with hints", async () => {
    const content = "model,host,metric,value\nnamed-8b,own,decode_tps,30\n,,decode_tps,20\n";
    const { id } = await server.store(content, "?host=given&model=given-8b&quant=Q8_0&engine=vllm&hardware=RTX+3090");
    expect((await server.get(`/leaderboard?upload=${id}`)).rows).toMatchObject([
      { model: "named-8b", host: "own", quant: "Q8_0", engine: "vLLM", hardware: null },
      { model: "given-8b", host: "given", hardware: expect.stringContaining("RTX 3090") },
    ]);
  });

  it("takes hints from form fields, and per file from the options", async () => {
    await server.must("POST", "/uploads", form({ host: "field" }, "model,metric,value\nhinted-8b,decode_tps,2\n"));
    await server.store("model,metric,value\nhinted-8b,decode_tps,1\n", "?host=query", [{ host: "option" }]);
    expect(await server.ranking("model=hinted-8b")).toEqual([
      ["hinted-8b", "field", 2],
      ["hinted-8b", "option", 1],
    ]);
  });

  it.each(["raw", "form"])("arrives whole past 10 MiB as a %s body, and downloads byte for byte", async (kind) => {
    const row = { model: `large-${kind}`, metric: "decode_tps", value: 77 };
    const content = `[${" ".repeat(11 * 2 ** 20)}${JSON.stringify(row)}]`;
    const { files } = await server.must("POST", "/uploads", kind === "raw" ? content : form({}, content));
    expect(await server.ranking(`model=large-${kind}`)).toEqual([[`large-${kind}`, null, 77]]);
    expect((await server.send("GET", `/files/${files[0].id}/original`)).bytes.equals(Buffer.from(content))).toBe(true);
  });
});

describe("a refusal", () => {
  const tooLarge = () => Buffer.alloc(LIMITS.file_bytes + 1, " ");

  it.each([
    ["empty", 422, () => "", /empty/],
    ["cut off", 422, () => '{"results": [{"decode_tps": 4', /line 1/],
    ["binary", 422, () => Buffer.from([0, 1, 2, 3, 0, 255, 254, 0, 7, 0, 0, 9]), /binary/i],
    ["no benchmark", 422, () => "name,age\nKim,40\nLou,31\n", /No benchmark result.*line/],
    ["wrong in a unit", 422, () => "metric,value,unit\ndecode_tps,4,ms\n", /line 2/],
    ["too large", 413, tooLarge, /64 MiB/],
    ["too large once unpacked", 413, () => gzipSync(tooLarge(), { level: 1 }), /64 MiB/],
    ["too deep", 413, () => `${'{"a":'.repeat(70)}1${"}".repeat(70)}`, /64/],
  ])("of a file that is %s is a %i that names it and the cause", async (_, status, content, cause) => {
    const before = await uploadCount();
    const { json } = await server.send("POST", "/uploads?name=bad.dat", content());
    expect(json).toMatchObject({ status, detail: expect.stringMatching(cause) });
    expect(json.detail).toContain("bad.dat");
    expect(await uploadCount()).toBe(before);
  });

  it("of too many measurements names the limit", async () => {
    const content = manySpeeds("endless-8b", LIMITS.measurements_per_file + 1);
    const { json } = await server.send("POST", "/uploads", content);
    expect(json).toMatchObject({ status: 413, detail: expect.stringContaining("500,000") });
  });

  it("of a form's oversized file spares the next", async () => {
    const { json } = await server.upload({ "huge.csv": tooLarge(), "good.csv": speed("a-8b", "spared", 5) });
    expect(json.files).toMatchObject([{ status: "refused", too_large: true }, { status: "stored" }]);
  });

  it("of too many files names the limit", async () => {
    const files = Array.from({ length: LIMITS.files_per_upload + 1 }, (_, index) => [`${index}.csv`, ""]);
    expect((await server.upload(Object.fromEntries(files))).json).toMatchObject({
      status: 413,
      detail: expect.stringContaining("50,000 files"),
    });
  });

  const multipart = { "content-type": "multipart/form-data; boundary=x" };
  const unfinished = `--x\r\ncontent-disposition: form-data; name="file"; filename="a.csv"\r\n\r\n${speed("a-8b", "cut", 1)}`;

  it.each([
    [400, /dry_run/, "POST", "/uploads?dry_run=perhaps", "x"],
    [400, /no file/, "POST", "/uploads", form({ host: "desk" })],
    [400, /dry_run/, "POST", "/uploads", form({ dry_run: "true" }, speed("a-8b", "unasked", 1))],
    [400, /options/, "POST", "/uploads", form({ options: "{" }, "x")],
    [400, /end of form/, "POST", "/uploads", unfinished, multipart],
    [400, /Boundary/, "POST", "/uploads", "x", { "content-type": "multipart/form-data" }],
    [400, /metric/, "GET", "/leaderboard?metric=speed"],
    [400, /limit/, "GET", "/measurements?limit=0"],
    [400, /min_decode_tps/, "GET", "/capacity?min_decode_tps=fast"],
    [400, /not JSON/, "POST", "/snapshots", "{"],
    [400, /path of a view/, "POST", "/snapshots", { path: "/upload" }],
    [413, /1 MiB/, "POST", "/snapshots", { path: "x".repeat(2 ** 20) }],
    [404, /no upload "none"/, "GET", "/uploads/none"],
    [404, /no run/, "GET", "/runs/none"],
    [404, /openapi/, "GET", "/nothing"],
    [405, /takes GET, not POST/, "POST", "/leaderboard"],
  ])("with status %i says %s", async (status, cause, ...call) => {
    const before = await uploadCount();
    expect((await server.send(...call)).json).toMatchObject({ status, detail: expect.stringMatching(cause) });
    expect(await uploadCount()).toBe(before);
  });

  it("leaves no copy in the temporary folder", async () => {
    await server.upload({ "bad.txt": "nothing here" });
    expect(readdirSync(server.spool).filter((name) => name.startsWith("inferboard-"))).toEqual([]);
  });
});
