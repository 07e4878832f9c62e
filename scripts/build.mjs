import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { markBuilt, root, sourceFingerprint } from "./freshness.mjs";

const fingerprint = sourceFingerprint();
await import("./build-cli.mjs");

const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
execFileSync(process.execPath, [next, "build"], {
  cwd: root,
  stdio: ["ignore", 2, 2],
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});

// Turbopack loads native packages by a hashed name, through symlinks that `npm pack` drops.
const HASHED_PACKAGE = /(better-sqlite3|@resvg\/resvg-js|parquet-wasm)-[0-9a-f]{16}/g;
const server = join(root, ".next", "server");
for (const name of readdirSync(server, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".js"))) {
  const code = readFileSync(join(server, name), "utf8");
  const plain = code.replace(HASHED_PACKAGE, "$1");
  if (plain !== code) writeFileSync(join(server, name), plain);
}

markBuilt(fingerprint);
