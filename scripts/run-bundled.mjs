import { join } from "node:path";
import { root, run, setUp } from "./freshness.mjs";

/**
 * Bundles these programs of `bench/`, and runs the first with this process's arguments.
 * @param {string[]} names
 */
export async function runBundled(names) {
  setUp();
  const { buildSync } = await import("esbuild");
  const outdir = join(root, "node_modules", ".cache", "inferboard-bench");
  buildSync({
    entryPoints: names.map((name) => join(root, "bench", `${name}.ts`)),
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  run("node", [join(outdir, `${names[0]}.mjs`), ...process.argv.slice(2)]);
}
