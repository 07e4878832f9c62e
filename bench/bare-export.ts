// What export is held against: select every measurement with its point, run and setup, and write that as CSV.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import Sqlite from "better-sqlite3";
import { stringify } from "csv-stringify";

const [database, csv = ""] = process.argv.slice(2);
const rows = new Sqlite(database, { readonly: true })
  .prepare(`
    SELECT date, model_id, quant, host_id, runs.hardware, engine, concurrency, input_tokens, output_tokens, metric, value, unit, stats
    FROM measurements JOIN points ON points.key = point_key JOIN runs ON runs.key = run_key JOIN setups ON setups.key = setup_key`)
  .raw();
await pipeline(rows.iterate(), stringify(), createWriteStream(csv));
