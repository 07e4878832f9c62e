import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listMappings, visibleMapping } from "@/db/read/mappings";
import { guessesOfSource } from "@/db/read/source-report";
import { findSource } from "@/db/read/sources";
import { confirmedRoles } from "@/lib/results/roles";
import { testFolders } from "@/test/folder";
import { changeFile } from "./change-file";
import { changeMapping, deleteMapping } from "./change-mapping";
import { changeSource } from "./change-source";
import { deleteUpload } from "./change-upload";
import { reindex } from "./reindex";
import { upload } from "./upload";

const [KIM, LOU] = ["kim", "lou"].map((name) => ({ name, admin: false }));
const ADMIN = { name: "root", admin: true };
const IGNORE = { as: "ignore" };
const speed = (metric) => ({ as: "metric", metric, unit: "tok/s" });
const ttft = (unit, stat) => ({ as: "metric", metric: "ttft_s", unit, stat });

/** Its `tps` could be several speeds. An engine that times itself makes the decode speed the best reading. */
const unclear = (model, tps) => `model,engine,rig_revision,prompt_tokens,tps\n${model},llama.cpp,2,1024,${tps}\n`;
const percentiles = (model) => `model,prompt_tokens,decode_tok_s,ttft_p50,ttft_p95\n${model},1024,40.5,310,420\n`;

function server() {
  const folders = testFolders();
  const { db, write, disk } = folders;
  const send = (writer, text, { mapping = undefined, name = "run.csv", ...job } = {}) => {
    write({ sent: text });
    return upload(db, { files: [{ name, path: join(disk, "sent"), mapping }], writer, ...job });
  };
  const list = (writer = ADMIN) => listMappings(db, writer, { limit: 50, offset: 0 }).rows;
  return {
    ...folders,
    send,
    list,
    say: (writer, { files }, roles, dry_run = false) =>
      changeFile(db, { id: files[0].id, writer, change: { roles, dry_run } }),
    /** Of the latest mapping. */
    change: (writer, change) => changeMapping(db, { id: list()[0].id, writer, ...change }),
    remove: (writer, dry_run = false) => deleteMapping(db, { id: list()[0].id, writer, dry_run }),
    figures: () =>
      db.sqlite
        .prepare(
          "SELECT metric || ' ' || value || ' ' || evidence FROM measurements WHERE metric <> 'output_tps' ORDER BY value",
        )
        .pluck()
        .all(),
  };
}

describe("an answer", () => {
  it("confirms its giver's files of the shape, stored and new, and is only a guess for others", async () => {
    const { send, say, figures, db } = server();
    const first = await send(KIM, unclear("a-8b", 41.5));
    await send(KIM, unclear("b-8b", 42.5));
    await send(LOU, unclear("c-8b", 43.5));
    expect((await say(KIM, first, { tps: speed("e2e_tps") }, true)).reread).toBe(2);
    expect(figures()[0]).toBe("decode_tps 41.5 guessed");
    await say(KIM, first, { tps: speed("e2e_tps") });
    await send(KIM, unclear("d-8b", 44.5));
    const offered = await send(LOU, unclear("e-8b", 45.5));
    const expected = [
      "e2e_tps 41.5 confirmed",
      "e2e_tps 42.5 confirmed",
      "decode_tps 43.5 guessed",
      "e2e_tps 44.5 confirmed",
      "e2e_tps 45.5 guessed",
    ];
    expect(figures()).toEqual(expected);
    await reindex(db);
    expect(figures()).toEqual(expected);
    expect(guessesOfSource(db, findSource(db, offered.report.id), LOU).rows).toMatchObject([
      { files: 1, fields: [{ path: "tps", role: speed("e2e_tps") }] },
    ]);
  });

  it("does not change what someone else accepted before", async () => {
    const { send, say, figures, db } = server();
    await send(LOU, unclear("a-8b", 41.5), { accept_guesses: true });
    await say(KIM, await send(KIM, unclear("b-8b", 42.5)), { tps: speed("e2e_tps") });
    await reindex(db);
    expect(figures()).toEqual(["decode_tps 41.5 confirmed", "e2e_tps 42.5 confirmed"]);
  });

  it("is all that is remembered, and later answers are added to it", async () => {
    const { send, say, list } = server();
    const first = await send(KIM, unclear("a-8b", 41.5));
    await say(KIM, first, { rig_revision: IGNORE });
    expect(confirmedRoles(list()[0].mapping)).toEqual({ rig_revision: IGNORE });
    const second = await send(KIM, unclear("b-8b", 42.5));
    expect(second.guesses).toBe(1);
    await say(KIM, second, { tps: speed("decode_tps") });
    expect(list().map(({ mapping }) => confirmedRoles(mapping))).toEqual([
      { rig_revision: IGNORE, tps: speed("decode_tps") },
    ]);
  });

  it("from an admin is the uploader's", async () => {
    const { send, say, list } = server();
    await say(ADMIN, await send(KIM, unclear("a-8b", 41.5)), { tps: speed("decode_tps") });
    expect(list()).toMatchObject([{ owner: "kim", shared: false, files_total: 1 }]);
  });

  it("may come as a mapping with a file that is stored already", async () => {
    const { send, figures } = server();
    await send(KIM, unclear("a-8b", 41.5));
    await send(KIM, unclear("b-8b", 42.5));
    const mapping = { version: 1, shape: "", fields: { tps: speed("e2e_tps") } };
    await send(LOU, unclear("a-8b", 41.5), { mapping });
    expect(figures()).toEqual(["decode_tps 41.5 guessed", "decode_tps 42.5 guessed"]);
    await send(KIM, unclear("a-8b", 41.5), { mapping });
    expect(figures()).toEqual(["e2e_tps 41.5 confirmed", "e2e_tps 42.5 confirmed"]);
  });

  it("is refused for a field that the shape lacks", async () => {
    const { send, say } = server();
    await expect(say(KIM, await send(KIM, unclear("a-8b", 41.5)), { tpz: IGNORE })).rejects.toThrow('no field "tpz"');
  });
});

describe('"ignore it"', () => {
  it("hides nothing from others, and tells its giver why their next file has no result", async () => {
    const { send, say, figures, db, remove } = server();
    const first = await send(KIM, unclear("a-8b", 41.5));
    await say(KIM, first, { tps: IGNORE });
    await deleteUpload(db, { id: first.id, writer: KIM });
    await send(LOU, unclear("b-8b", 42.5));
    expect(figures()).toEqual(["decode_tps 42.5 guessed"]);
    expect((await send(KIM, unclear("c-8b", 43.5))).files).toMatchObject([
      { status: "refused", mappable: true, detail: expect.stringContaining("a mapping says to ignore tps") },
    ]);
    await remove(KIM);
    expect((await send(KIM, unclear("c-8b", 43.5))).guesses).toBe(1);
  });

  it.each([[undefined], ["results"]])("is undone by deleting the mapping (folder: %s)", async (folder) => {
    const { send, say, figures, remove } = server();
    await say(KIM, await send(KIM, unclear("a-8b", 41.5), { folder }), { tps: IGNORE });
    expect(figures()).toEqual([]);
    expect(await remove(KIM)).toEqual({ files: 1, files_of_others: 0 });
    expect(figures()).toEqual(["decode_tps 41.5 guessed"]);
  });
});

describe("a shared mapping", () => {
  async function answeredByKim() {
    const all = server();
    await all.send(LOU, unclear("b-8b", 42.5));
    await all.say(KIM, await all.send(KIM, unclear("a-8b", 41.5)), { tps: speed("e2e_tps") });
    return all;
  }

  it("is counted before it reads others' files again, and leaves them guesses when it is no longer shared", async () => {
    const { change, figures, send, list } = await answeredByKim();
    expect(await change(ADMIN, { shared: true, dry_run: true })).toEqual({ files: 1, files_of_others: 1 });
    expect([figures()[1], list(LOU)]).toEqual(["decode_tps 42.5 guessed", []]);
    await change(ADMIN, { shared: true });
    await send(LOU, unclear("c-8b", 43.5));
    expect(figures()).toEqual([41.5, 42.5, 43.5].map((value) => `e2e_tps ${value} confirmed`));
    expect(list(LOU)).toMatchObject([{ owner: "kim", shared: true, files_total: 3 }]);
    expect(await change(ADMIN, { shared: false })).toEqual({ files: 2, files_of_others: 2 });
    expect(figures()).toEqual(["e2e_tps 41.5 confirmed", "e2e_tps 42.5 guessed", "e2e_tps 43.5 guessed"]);
  });

  it("gives way to one's own, which leaves it as it is", async () => {
    const { change, figures, send, say, list } = await answeredByKim();
    await change(ADMIN, { shared: true });
    await say(KIM, await send(KIM, unclear("c-8b", 43.5)), { tps: speed("prefill_tps") });
    expect(figures()).toEqual(["prefill_tps 41.5 confirmed", "e2e_tps 42.5 confirmed", "prefill_tps 43.5 confirmed"]);
    expect(list().map(({ shared, files_total }) => [shared, files_total])).toEqual([
      [false, 2],
      [true, 1],
    ]);
  });

  it("is for admins to make and change, as a private one is for its owner to see", async () => {
    const { change, remove, db, list } = await answeredByKim();
    const forbidden = { status: 403 };
    expect(() => visibleMapping(db, list()[0].id, LOU)).toThrow("someone else's");
    await expect(remove(LOU)).rejects.toMatchObject(forbidden);
    await expect(change(KIM, { shared: true })).rejects.toMatchObject(forbidden);
    await change(ADMIN, { shared: true });
    await expect(change(KIM, { roles: { tps: IGNORE } })).rejects.toMatchObject(forbidden);
    await expect(remove(KIM)).rejects.toMatchObject(forbidden);
  });
});

describe("a unit for one statistic", () => {
  const ttfts = ({ db }) =>
    db.sqlite.prepare("SELECT DISTINCT value, stats ->> 'p95' FROM measurements WHERE metric = 'ttft_s'").raw().all();

  it("reaches the others, also those that were confirmed in another", async () => {
    const all = server();
    const sent = await all.send(KIM, percentiles("a-8b"));
    await all.say(KIM, sent, { ttft_p50: ttft("s", "p50") });
    expect(ttfts(all)).toEqual([[310, 420]]);
    await all.change(KIM, { roles: { ttft_p95: ttft("ms", "p95") } });
    await all.send(KIM, percentiles("b-8b"));
    expect(ttfts(all)).toEqual([[0.31, 0.42]]);
    await all.change(KIM, { roles: { ttft_p50: { ...ttft("ms", "p50"), provisional: true } } });
    expect(confirmedRoles(all.list()[0].mapping)).toEqual({});
  });
});

it("guesses that flat rows state are asked about nowhere, and are accepted together", async () => {
  const { send, db, figures } = server();
  const flat = "model,metric,value,evidence\nb-8b,decode_tps,42.5,guessed\n";
  await send(KIM, unclear("a-8b", 41.5), { source: "lab", name: "a.csv" });
  const { id } = (await send(KIM, flat, { source: "lab", name: "b.csv" })).report;
  expect(guessesOfSource(db, findSource(db, id), KIM).unasked).toBe(1);
  await changeSource(db, { id, writer: KIM, change: { accept_unasked: true, under: "" } });
  expect(figures()).toEqual(["decode_tps 41.5 guessed", "decode_tps 42.5 confirmed"]);
});

it("editing a mapping leaves a file the roles that were given for it alone", async () => {
  const { send, change, figures } = server();
  const sendAs = (text, metric) =>
    send(KIM, text, { mapping: { version: 1, shape: "", fields: { tps: speed(metric) } } });
  await sendAs(unclear("a-8b", 41.5), "decode_tps");
  await sendAs(unclear("b-8b", 42.5), "e2e_tps");
  await change(KIM, { roles: { rig_revision: { as: "setting" } } });
  expect(figures()).toEqual(["decode_tps 41.5 confirmed", "e2e_tps 42.5 confirmed"]);
});

it.each([[undefined], ["results"]])(
  "lists the fields of a file with no result, in a dry run only (folder: %s)",
  async (folder) => {
    const { send, count } = server();
    const text = "alpha,beta\n17,3\n";
    expect((await send(KIM, text, { folder, list_fields: true })).files[0].mappable).toBe(true);
    const [{ preview }] = (await send(KIM, text, { folder, list_fields: true, dry_run: true })).files;
    expect([preview.fields.map(({ path }) => path), count("files")]).toEqual([["alpha", "beta"], 0]);
    expect((await send(KIM, "name,colour\nkim,red\n", { folder })).files[0].mappable).toBeUndefined();
  },
);
