// Writes test/fixtures/format-N.db with the current build. Once a format is released, its fixture must never be remade.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { addressOf } from "./address-of.mjs";
import { root, run } from "./freshness.mjs";

const TOKEN = "fixture";
const VIEWS = ["/", "/curves", "/curves/capacity", "/curves/trade-off", "/compare"].concat(
  ["wait", "efficiency", "cost", "history"].map((tab) => `/compare/${tab}`),
);

const folder = mkdtempSync(join(tmpdir(), "inferboard-fixture-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const database = join(folder, "fixture.db");
/** @param {string[]} args */
const command = (...args) => [join(root, "bin", "inferboard.js"), ...args, "--db", database];

/**
 * @param {string} model
 * @param {string} host
 * @param {number} decode
 */
function sweep(model, host, decode) {
  const rows = ["2026-03-01", "2026-03-08"].flatMap((date) =>
    [1, 2].flatMap((users) =>
      Object.entries({
        decode_tps: decode / users,
        output_tps: decode + users - 1,
        ttft_s: users / 4,
        power_w: 300,
      }).map((figure) => [date, model, "Q4_K_M", host, "llama.cpp", users, 1024, 256, ...figure].join()),
    ),
  );
  return `date,model,quant,host,engine,concurrency,input_tokens,output_tokens,metric,value\n${rows.join("\n")}\n`;
}

/** @param {string} url */
async function fill(url) {
  /**
   * @param {string} method
   * @param {string} path
   * @param {string | object} [content]
   */
  const call = async (method, path, content) => {
    const body = typeof content === "object" ? JSON.stringify(content) : content;
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      body,
      headers: { authorization: `Bearer ${TOKEN}` },
    });
    const answer = await response.json();
    assert.ok(response.ok, answer.detail);
    return answer;
  };
  /**
   * @param {string} name
   * @param {string} text
   */
  const store = (name, text) => call("POST", `/uploads?name=${name}`, text);

  await store("sweep.csv", sweep("qwen3-8b", "desk", 88));
  const mistyped = await store("mistyped.csv", sweep("gemma3-4b", "rakc", 66));
  await call("PATCH", `/uploads/${mistyped.id}`, { corrections: { host: "rack" } });
  await store("alias.csv", "date,model,host,metric,value\n2026-03-01,gem-4b,laptop,decode_tps,22\n");
  await call("POST", "/merges", { kind: "model", from: "gem-4b", into: "gemma3-4b" });
  const script = await store(
    "script.csv",
    "model,host,zz_r1,zz_lt\nllama3-8b,desk,40.5,310.5\nllama3-8b,desk,42.5,312.5\n",
  );
  const fields = { zz_r1: { as: "metric", metric: "decode_tps", unit: "tok/s" }, zz_lt: { as: "ignore" } };
  await call("PATCH", `/files/${script.files[0].id}`, { mapping: { version: 1, shape: "", fields } });
  const withdrawn = await store("withdrawn.csv", "model,host,metric,value\nphi4-14b,desk,decode_tps,11\n");
  await call("PATCH", `/uploads/${withdrawn.id}`, { withdrawn: true });
  await call("POST", "/hardware", { name: "Acme Z1", bandwidth_gbs: 900 });
  const price = { currency: "EUR", price_per_hour: 2 };
  await call("PATCH", "/hosts/desk", { name: "Study", hardware: "Acme Z1", device_count: 1, price });
  await call("PATCH", "/models/qwen3-8b", { params_b: 8.2 });

  const [first, second] = (await call("GET", "/leaderboard")).rows;
  const details = ["/models/qwen3-8b", "/hosts/desk", `/runs/${first.figure.run}`];
  for (const path of [...VIEWS, `/compare?setup=${first.setup}&setup=${second.setup}`, ...details])
    await call("POST", "/snapshots", { path });
}

run(process.execPath, command("token", "create", "keeper", "--admin"));
const sqlite = new Sqlite(database);
sqlite.prepare("UPDATE tokens SET hash = ?").run(createHash("sha256").update(TOKEN).digest("hex"));
const server = spawn(process.execPath, command("serve", "--port", "0"), { stdio: ["ignore", "pipe", "inherit"] });
try {
  await fill(await addressOf(server));
} finally {
  server.kill();
}
const fixture = join(root, "test", "fixtures", `format-${sqlite.pragma("user_version", { simple: true })}.db`);
rmSync(fixture, { force: true });
run(process.execPath, command("backup", fixture));
sqlite.close();
