import { describe, expect, it } from "vitest";
import { speed } from "../samples";
import { sharedServer } from "./client";

const server = sharedServer();
const topRow = async (query) => (await server.get(`/leaderboard?${query}`)).rows[0];
const correct = ({ id }, corrections) => server.must("PATCH", `/uploads/${id}`, { corrections });

describe("a correction", () => {
  it("replaces what a file states, keeps every old id alive through a reindex, and can be taken back", async () => {
    const upload = await server.store(speed("typo-8b", "dsek", 30));
    const old = await topRow("host=dsek");
    await correct(upload, { host: "desk", model: "right-8b", quant: "Q8_0", engine: "vllm", date: "2026-02-01" });
    await server.cli(["reindex"]);
    const corrected = {
      model: "right-8b",
      host: "desk",
      quant: "Q8_0",
      engine: "vLLM",
      figure: { day: "2026-02-01", run: old.figure.run },
    };
    for (const query of [`setup=${old.setup}`, "model=typo-8b", "host=dsek"])
      expect(await topRow(query), query).toMatchObject(corrected);
    expect((await server.get("/models/typo-8b")).id).toBe("right-8b");
    expect((await server.get("/hosts/dsek")).id).toBe("desk");
    for (const path of ["/models/typo-8b", "/hosts/dsek", `/runs/${old.figure.run}`])
      expect((await server.page(path)).html, path).toContain("right-8b");
    await correct(upload, { host: "", model: "", quant: "", engine: "", date: "" });
    expect(await topRow("host=desk")).toEqual(old);
  });

  it("of one upload does not hand a model's link to another model", async () => {
    const [mislabelled, genuine] = [
      await server.store(speed("kept-8b", "one", 10)),
      await server.store(speed("kept-8b", "two", 20)),
    ];
    await correct(mislabelled, { model: "moved-8b" });
    await server.must("PATCH", `/uploads/${genuine.id}`, { withdrawn: true });
    expect(await server.ranking("model=kept-8b")).toEqual([]);
    expect((await server.send("GET", "/models/kept-8b")).status).toBe(404);
  });

  it("that joins two runs keeps both their links", async () => {
    const { files } = await server.store("model,zz_r1,zz_set\nqwen3-8b,41.5,a\nqwen3-8b,45.5,b\n", "?host=joined", [
      {
        mapping: {
          version: 1,
          shape: "",
          fields: { zz_r1: { as: "metric", metric: "decode_tps", unit: "tok/s" }, zz_set: { as: "setting" } },
        },
      },
    ]);
    const { rows } = await server.get("/leaderboard?host=joined");
    expect(rows).toHaveLength(2);
    const mapping = await server.get(`/files/${files[0].id}/mapping`);
    mapping.fields.zz_set = { as: "ignore" };
    await server.must("PATCH", `/files/${files[0].id}`, { mapping });
    for (const { setup, figure } of rows) {
      expect((await topRow(`setup=${setup}`)).value).toBe(43.5);
      expect((await server.get(`/runs/${figure.run}`)).rows[0].host).toBe("joined");
    }
  });

  it("renames a host, whose old and new names both take uploads", async () => {
    await server.store(speed("a-8b", "box", 10));
    await server.must("PATCH", "/hosts/box", { name: "Attic", hardware: "2x RTX 3090" });
    await server.store(speed("b-8b", "attic", 20));
    await server.store(speed("c-8b", "box", 30));
    const host = { host: "Attic", host_id: "box", hardware: expect.stringContaining("RTX 3090"), device_count: 2 };
    expect((await server.get("/leaderboard?host=Attic")).rows).toMatchObject([host, host, host]);
    await server.store(speed("a-8b", "cellar", 10));
    expect((await server.send("PATCH", "/hosts/cellar", { name: "attic" })).status).toBe(409);
  });

  it("sets a model's size and adds hardware, and refuses an impossible size whole", async () => {
    await server.store(speed("sized", "bench", 10));
    await server.must("PATCH", "/models/sized", { params_b: 30, active_params_b: 3 });
    expect((await server.send("PATCH", "/models/sized", { params_b: 2 })).status).toBe(400);
    expect(await server.get("/models/sized")).toMatchObject({ params_b: 30, active_params_b: 3 });
    await server.must("POST", "/hardware", { name: "Acme Z1", bandwidth_gbs: 500 });
    await server.must("PATCH", "/hosts/bench", { hardware: "acme z1" });
    expect(await server.get("/hosts/bench")).toMatchObject({ hardware: "Acme Z1", bandwidth_gbs: 500 });
  });
});

it.each(["model", "host"])("a merge of two %ss takes in later uploads, and can be undone", async (kind) => {
  const [from, into] = [`${kind}-alias`, `${kind}-proper`];
  const store = (name, value) =>
    server.store(kind === "model" ? speed(name, "merged", value) : speed("merged-8b", name, value));
  const values = async (query) => (await server.ranking(query)).map(([, , value]) => value);
  await store(from, 10);
  await store(into, 30);
  const { setup } = await topRow(`${kind}=${from}`);
  await server.must("POST", "/merges", { kind, from, into });
  expect(await values(`setup=${setup}`)).toEqual([20]);
  expect(await server.get(`/${kind}s/${from}`)).toMatchObject({ id: into, merged: [{ id: from }] });
  expect((await server.send("POST", "/merges", { kind, from: into, into: from })).status).toBe(409);
  await store(from, 12);
  expect(await values(`${kind}=${into}`)).toEqual([12]);
  await server.must("DELETE", `/merges?kind=${kind}&from=${from}`);
  expect([await values(`setup=${setup}`), await values(`${kind}=${into}`)]).toEqual([[11], [30]]);
});

it("an upload is withdrawn, restored and deleted", async () => {
  const content = speed("brief-8b", "brief", 10);
  const { id, files } = await server.store(content);
  const before = await topRow("host=brief");
  expect((await server.must("PATCH", `/uploads/${id}`, { withdrawn: true })).status).toBe("withdrawn");
  expect((await server.store(content)).files[0].detail).toContain("withdrawn");
  expect((await server.get("/measurements?host=brief")).total).toBe(0);
  expect((await server.send("GET", `/runs/${before.figure.run}`)).status).toBe(404);
  await server.must("PATCH", `/uploads/${id}`, { withdrawn: false });
  expect(await topRow("host=brief")).toEqual(before);
  await server.must("DELETE", `/uploads/${id}`);
  for (const path of [`/uploads/${id}`, `/files/${files[0].id}/original`, "/hosts/brief"])
    expect((await server.send("GET", path)).status, path).toBe(404);
});
