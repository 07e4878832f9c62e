// Runs before anything is installed, so it imports nothing but Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");

const SOURCES = [
  "app",
  "cli",
  "components",
  "db",
  "ingest",
  "jobs",
  "lib",
  "server",
  "next.config.ts",
  "package-lock.json",
  "postcss.config.mjs",
  "scripts/build.mjs",
  "scripts/build-cli.mjs",
  "tsconfig.json",
];
const BUILT = join(root, "dist", "fingerprint");

export function sourceFingerprint() {
  const hash = createHash("sha256");
  for (const name of SOURCES) {
    const path = join(root, name);
    const files = statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true, encoding: "utf8" }).map((file) => join(name, file))
      : [name];
    for (const file of files
      .filter((found) => !found.includes(".test.") && statSync(join(root, found)).isFile())
      .sort()) {
      hash.update(file).update(readFileSync(join(root, file)));
    }
  }
  return hash.digest("hex");
}

/** @param {string} path */
function textOf(path) {
  return existsSync(path) ? readFileSync(path, "utf8") : null;
}

/** @param {string} fingerprint */
export function markBuilt(fingerprint) {
  writeFileSync(BUILT, fingerprint);
}

/** npm ends each install by listing what it put in `node_modules`, whichever command asked for it. */
function isInstalled() {
  const [wanted, present] = ["package-lock.json", "node_modules/.package-lock.json"].map(
    (name) => JSON.parse(textOf(join(root, name)) ?? "{}").packages ?? {},
  );
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => path === "" || optional || present[path]?.version === version,
  );
}

export function isBuilt() {
  return existsSync(join(root, ".next", "BUILD_ID")) && textOf(BUILT) === sourceFingerprint();
}

/**
 * Runs a command in the checkout, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 */
export function run(command, args, env = {}) {
  const shell = process.platform === "win32" && command !== process.execPath;
  const { status } = spawnSync(command, args, { cwd: root, stdio: "inherit", shell, env: { ...process.env, ...env } });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs and builds, each only if what is there is missing or stale. */
export function setUp() {
  if (!isInstalled()) {
    console.error("Installing dependencies. SQLite may need to be compiled, which takes a few minutes.");
    run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]);
  }
  if (!isBuilt()) run(process.execPath, ["scripts/build.mjs"]);
}
