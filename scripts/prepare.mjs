// npm runs this after an install in the checkout, before packing, and when installing from git.
import { isBuilt, markInstalled } from "./freshness.mjs";

if (process.env.npm_command !== "pack") markInstalled();
if (!isBuilt()) await import("./build.mjs");
