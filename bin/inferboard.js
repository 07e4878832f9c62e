#!/usr/bin/env node
import { existsSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
process.env.INFERBOARD_ROOT = root;
process.env.NEXT_TELEMETRY_DISABLED = "1";

const cli = new URL("../dist/cli.js", import.meta.url);
if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error("Inferboard is not built. Run `npm run build` in its folder.");
  process.exitCode = 1;
}
