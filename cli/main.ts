import { readFileSync } from "node:fs";
import { readFile } from "@/ingest/read-file";

console.log(JSON.stringify(await readFile(readFileSync(process.argv[3] ?? ""))));
