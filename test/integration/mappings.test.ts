import { expect, it } from "vitest";
import { isMarkedGuess } from "@/lib/results/guesses";
import { cryptic, crypticMapping } from "../samples";
import { runCli } from "../server";
import { ownServer } from "./client";

/** Without guesses. A prefill speed or a wait has no rank here, since the files give no prompt length. */
const valuesOf = async (server, metric) =>
  (await server.get(`/leaderboard?metric=${metric}`)).rows
    .flatMap(({ figure }) => (isMarkedGuess(figure) ? [] : figure.value))
    .sort();

it("stores a file of questions, then remembers the answers for the API, the page and the CLI", async () => {
  const server = await ownServer();
  const asked = await server.cli(["ingest", "-", "--server", server.url], { input: cryptic("a-8b", 41.5) });
  const [upload] = (await server.get("/uploads")).rows;
  expect(asked.status).toBe(0);
  expect(asked.stdout).toMatch(/question: .*zz_r1/);
  expect(asked.stdout).toContain(`Answer at ${server.url}/uploads/${upload.id}`);
  await server.store(cryptic("b-8b", 42.5));
  expect((await server.get("/measurements")).total).toBe(0);

  const file = `/files/${upload.files[0].id}`;
  const tried = await server.must("PATCH", file, { mapping: crypticMapping(), dry_run: true });
  expect([tried.questions, await valuesOf(server, "decode_tps")]).toEqual([[], []]);
  await server.must("PATCH", file, { mapping: crypticMapping() });
  expect(await valuesOf(server, "decode_tps")).toEqual([41.5, 42.5]);

  expect((await server.store(cryptic("c-8b", 43.5), "?dry_run=1")).questions).toEqual([]);
  expect((await server.store(cryptic("c-8b", 43.5))).questions).toEqual([]);
  expect((await server.cli(["ingest", "-"], { input: cryptic("d-8b", 44.5) })).stdout).not.toContain("question");
  expect(await valuesOf(server, "decode_tps")).toEqual([41.5, 42.5, 43.5, 44.5]);

  const downloaded = server.file("mapping.json", JSON.stringify(await server.get(`${file}/mapping`)));
  const elsewhere = { cwd: server.folder, input: cryptic("e-8b", 45.5) };
  const { stdout } = await runCli(["inspect", "-", "--json", "--mapping", downloaded], elsewhere);
  expect(JSON.parse(stdout).runs[0].points[0].measurements[0]).toMatchObject({ metric: "decode_tps", value: 44.5 });
});

it("reads every file of a shape again when its mapping changes, even one that grew a column and was reindexed", async () => {
  const server = await ownServer();
  const mapping = server.file("mapping.json", JSON.stringify(crypticMapping()));
  await server.cli(["ingest", "-", "--mapping", mapping], { input: cryptic("a-8b", 41.5) });
  const { files } = await server.store(cryptic("b-8b", 42.5));
  await server.store("model,zz_r1,zz_lt,host\nc-8b,43.5,300.5,desk\n");
  await server.cli(["reindex"]);
  expect(await valuesOf(server, "decode_tps")).toEqual([41.5, 42.5, 43.5]);
  await server.must("PATCH", `/files/${files[0].id}`, { mapping: crypticMapping("prefill_tps") });
  expect(await valuesOf(server, "decode_tps")).toEqual([]);
  expect(await valuesOf(server, "prefill_tps")).toEqual([41.5, 42.5, 43.5]);
});

it("infers anew a field that was empty when the mapping was confirmed", async () => {
  const server = await ownServer();
  const table = (model, ttft) => `model,zz_r1,zz_lt,ttft\n${model},41.5,310.5,${ttft}\n`;
  const { files } = await server.store(table("a-8b", ""), "", [{ mapping: crypticMapping() }]);
  expect((await server.get(`/files/${files[0].id}/mapping`)).fields.ttft.provisional).toBe(true);
  await server.store(table("b-8b", "250 ms"));
  expect(await valuesOf(server, "ttft_s")).toEqual([0.25]);
});

it("does not let one uploader's mapping change another's files", async () => {
  const server = await ownServer();
  const [kim, lou] = [server.as(await server.token("kim")), server.as(await server.token("lou"))];
  await kim.store(cryptic("a-8b", 41.5), "", [{ mapping: crypticMapping() }]);
  const { files } = await lou.store(cryptic("b-8b", 42.5));
  expect(await valuesOf(server, "decode_tps")).toEqual([41.5]);
  await lou.must("PATCH", `/files/${files[0].id}`, { mapping: crypticMapping("prefill_tps") });
  await kim.store(cryptic("c-8b", 43.5));
  expect(await valuesOf(server, "decode_tps")).toEqual([41.5, 43.5]);
  expect(await valuesOf(server, "prefill_tps")).toEqual([42.5]);
});

it("lists, edits, downloads and deletes a mapping over the API", async () => {
  const server = await ownServer();
  const { report, files } = await server.store(cryptic("a-8b", 41.5));
  const [asked] = (await server.get(`/sources/${report.id}/guesses`)).rows;
  expect([asked.file, asked.fields.map(({ path }) => path)]).toEqual([files[0].id, ["zz_r1", "zz_lt"]]);
  await server.must("PATCH", `/files/${asked.file}`, { roles: crypticMapping().fields });
  const [{ id, files_total }] = (await server.get("/mappings")).rows;
  const { fields } = crypticMapping("prefill_tps");
  expect(await server.must("PATCH", `/mappings/${id}`, { roles: fields })).toEqual({ files: 1, files_of_others: 0 });
  expect([files_total, await valuesOf(server, "prefill_tps")]).toEqual([1, [41.5]]);
  expect((await server.get(`/mappings/${id}`)).fields).toMatchObject({ ...fields, model: { provisional: true } });
  expect((await server.send("PATCH", `/mappings/${id}`, { roles: { typo: { as: "ignore" } } })).status).toBe(400);
  await server.must("DELETE", `/mappings/${id}`);
  expect([(await server.get("/mappings")).total, await valuesOf(server, "prefill_tps")]).toEqual([0, []]);
  expect((await server.send("GET", `/mappings/${id}`)).status).toBe(404);
});

it("keeps apart the mappings of two scripts, though neither names its shape", async () => {
  const server = await ownServer();
  const renamed = (text) => text.replaceAll("zz_", "yy_");
  const other = JSON.parse(renamed(JSON.stringify(crypticMapping("prefill_tps"))));
  await server.store(cryptic("a-8b", 41.5), "", [{ mapping: crypticMapping() }]);
  await server.store(renamed(cryptic("b-8b", 900.5)), "", [{ mapping: other }]);
  expect((await server.store(cryptic("c-8b", 43.5))).questions).toEqual([]);
  expect([await valuesOf(server, "decode_tps"), await valuesOf(server, "prefill_tps")]).toEqual([
    [41.5, 43.5],
    [900.5],
  ]);
});
