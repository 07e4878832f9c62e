import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: { cli: "cli/main.ts", worker: "jobs/worker.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
  metafile: true,
});

// Chunks are named by their content, so those of earlier builds would stay. The mark of a whole build goes too.
for (const name of readdirSync(join(root, "dist"))) {
  if (!(`dist/${name}` in metafile.outputs)) rmSync(join(root, "dist", name), { recursive: true });
}
