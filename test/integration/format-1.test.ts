import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterAll, describe, expect, it } from "vitest";
import { openDatabase } from "@/db/connection";
import { fileId } from "@/db/ids";
import { VIEW_ROUTES } from "@/lib/views/routes";
import { VIEW_SCHEMAS } from "@/lib/views/schemas";
import { ROOT, temporaryFolder } from "../server";
import { sharedServer } from "./client";

// scripts/make-format-fixture.mjs made this database, and shows what is in it.
const folder = temporaryFolder();
const database = join(folder, "format-1.db");
copyFileSync(join(ROOT, "test/fixtures/format-1.db"), database);
afterAll(() => rmSync(folder, { recursive: true }));

function query(path, sql) {
  const sqlite = new Sqlite(path);
  const rows = sqlite.prepare(sql).all();
  sqlite.close();
  return rows;
}

describe("a database of format 1", () => {
  const snapshots = query(database, "SELECT id, view FROM snapshots");
  const links = query(
    database,
    "SELECT runs.id AS run, setups.id AS setup FROM runs JOIN setups ON setups.key = setup_key",
  );
  const server = sharedServer([], { database });
  const keeper = () => server.as("fixture");

  it("migrates to the schema that a new database has", () => {
    const fresh = join(folder, "fresh.db");
    openDatabase(fresh).sqlite.close();
    const schema = "SELECT sql FROM sqlite_schema ORDER BY name";
    expect(query(database, schema)).toEqual(query(fresh, schema));
  });

  it.each(["as it is opened", "after a reindex"])("keeps its figures, corrections and links %s", async (when) => {
    if (when === "after a reindex") expect((await server.cli(["reindex"])).status).toBe(0);
    expect(await server.ranking("")).toEqual([
      ["qwen3-8b", "Study", 88],
      ["gemma3-4b", "rack", 66],
      ["llama3-8b", "Study", 41.5],
      ["gemma3-4b", "laptop", 22],
    ]);
    expect(await server.get("/hosts/desk")).toMatchObject({
      hardware: "Acme Z1",
      bandwidth_gbs: 900,
      price: { price_per_hour: 2 },
    });
    expect((await server.get("/models/qwen3-8b")).params_b).toBe(8.2);
    expect([(await server.get("/hosts/rakc")).id, (await server.get("/models/gem-4b")).id]).toEqual([
      "rack",
      "gemma3-4b",
    ]);
    for (const { run, setup } of links)
      expect((await server.get(`/leaderboard?setup=${setup}`)).rows).toMatchObject([
        { setup: (await server.get(`/runs/${run}`)).rows[0].setup },
      ]);
  });

  it("shows a snapshot of every view, with its figures", async () => {
    expect(Object.keys(VIEW_ROUTES)).toEqual(expect.arrayContaining(snapshots.map(({ view }) => view)));
    expect(new Set(snapshots.map(({ view }) => view)).size).toBe(12);
    for (const { id, view } of snapshots) {
      const { data } = await server.get(`/snapshots/${id}`);
      expect(VIEW_SCHEMAS[view].data.safeParse(data).error?.issues, view).toBeUndefined();
      expect(JSON.stringify(data), view).toMatch(/"value":8[89],/);
      expect((await server.page(`/s/${id}`)).status, view).toBe(200);
      expect(await server.get(`/snapshots/${id}/markdown`), view).toMatch(/qwen3-8b/i);
      expect(await server.get(`/snapshots/${id}/image?format=svg`), view).toContain("<svg");
    }
  });

  it("gives its originals to its token, byte for byte", async () => {
    const files = (await server.get("/uploads")).rows.flatMap((upload) => upload.files);
    expect(files).toHaveLength(5);
    for (const { id } of files) expect(fileId((await keeper().send("GET", `/files/${id}/original`)).bytes)).toBe(id);
  });

  it("keeps its mapping shared, so that it holds for a new uploader too", async () => {
    const newcomer = server.as(await server.token("newcomer"));
    expect((await newcomer.get("/mappings")).rows).toMatchObject([{ shared: true, files_total: 1 }]);
    const tried = await newcomer.store("model,host,zz_r1,zz_lt\nnew-8b,desk,31.5,300.5\n", "?dry_run=true");
    expect([tried.guesses, tried.questions, tried.files[0].preview.figures[0].value]).toEqual([0, [], 31.5]);
  });

  it("still applies its mapping, undoes its merge and restores its withdrawn upload", async () => {
    await keeper().store("model,host,zz_r1,zz_lt\nnext-8b,desk,30.5,300.5\n");
    await keeper().must("DELETE", "/merges?kind=model&from=gem-4b");
    const withdrawn = (await server.get("/uploads")).rows.find(({ status }) => status === "withdrawn");
    await keeper().must("PATCH", `/uploads/${withdrawn.id}`, { withdrawn: false });
    expect((await server.ranking("")).slice(3)).toEqual([
      ["next-8b", "Study", 30.5],
      ["gem-4b", "laptop", 22],
      ["phi4-14b", "Study", 11],
    ]);
  });
});
