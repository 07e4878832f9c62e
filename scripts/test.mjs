import { findChromium } from "./find-chromium.mjs";
import { run, setUp } from "./freshness.mjs";

setUp();
run("npx", ["biome", "ci", "--error-on-warnings", "."]);
run("npx", ["tsc", "--noEmit"]);
run("npx", ["vitest", "run"]);
if (!findChromium()) run("npx", ["playwright", "install", "chromium"]);
run("npx", ["playwright", "test"]);
