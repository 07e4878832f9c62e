import { join } from "node:path";
import { root, run, setUp } from "./freshness.mjs";

setUp();
const { buildSync } = await import("esbuild");
const outdir = join(root, "node_modules", ".cache", "inferboard-bench");
buildSync({
  entryPoints: ["main", "bare-ingest", "bare-export"].map((name) => join(root, "bench", `${name}.ts`)),
  outdir,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
run("node", [join(outdir, "main.mjs"), ...process.argv.slice(2)]);
