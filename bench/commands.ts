import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";

/** `npm run bench` starts in the project's root. */
export const CLI = resolve("bin", "inferboard.js");

const REPORT_MEMORY = `import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

export interface Cost {
  seconds: number;
  peakGb: number;
}

/** What a script of Node's costs, with starting it. */
export function costOf(args: string[]): Cost {
  const started = performance.now();
  const preload = `--import=data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`;
  const { status, stderr, output } = spawnSync(process.execPath, [preload, ...args], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return { seconds: (performance.now() - started) / 1000, peakGb: (Number(output[3]) * 1024) / 1e9 };
}

export function ingest(path: string, database: string): Cost {
  return costOf([CLI, "ingest", path, "--db", database]);
}

export function bare(job: "ingest" | "export", from: string, to: string): Cost {
  return costOf([join(import.meta.dirname, `bare-${job}.mjs`), from, to]);
}
