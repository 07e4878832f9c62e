import { runBundled } from "./run-bundled.mjs";

await runBundled(["main", "bare-ingest", "bare-export"]);
