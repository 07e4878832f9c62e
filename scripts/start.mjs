import { setUp } from "./freshness.mjs";

setUp();
process.argv.splice(2, 0, "serve", "--examples");
await import("../bin/inferboard.js");
