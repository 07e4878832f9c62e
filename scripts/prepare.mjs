// npm runs this after an install in the checkout, before packing, and when installing from git.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isBuilt, root } from "./freshness.mjs";

if (!isBuilt()) {
  if (existsSync(join(root, "node_modules", "esbuild"))) {
    await import("./build.mjs");
  } else {
    console.error("Inferboard was not built: that takes the development dependencies. Run `npm ci --include=dev`.");
    // An install without them is the user's choice, but a package without a build is useless.
    if (!["ci", "install"].includes(process.env.npm_command ?? "")) process.exitCode = 1;
  }
}
