import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "simple-statistics";
import { ingest } from "./commands";
import { type Server, serve, timed, upload } from "./http";
import { medians, samplesDuring } from "./measure";
import { OTHER_VIEWS, PATHS } from "./queries";
import { CONTEXTS, oneRow, writeInto, writeSweep } from "./synthetic";
import { Table } from "./table";

const WRITES = 9;
const WARM_UP_REQUESTS = 50;
/** For the child that stored an upload to end, so that it does not share the cores with the request. */
const SETTLE_MS = 100;

const AFTER_A_WRITE: [name: string, path: string, target: number][] = [
  ["Leaderboard API", "/api/v1/leaderboard", 10],
  ["Curves API", "/api/v1/curves", 10],
  ["Leaderboard page", "/", 30],
  ["Capacity API", "/api/v1/capacity", 100],
];

/** The rows for a server with many setups. */
export async function addWriteRows(table: Table, server: Server, scratch: string): Promise<void> {
  const health = (await medians([server], ["health"]))[0]?.health ?? 0;
  let writes = 0;
  for (const [name, path, target] of AFTER_A_WRITE) {
    for (let count = 0; count < WARM_UP_REQUESTS; count++) await timed(server.url + path);
    const samples: number[] = [];
    while (samples.length < WRITES) {
      writes += 1;
      // By turns a later result of a stored setup, and a setup of a new model.
      const row = oneRow(writes % 2 === 0 ? writes : 1e6 + writes, writes, writes);
      await upload(server, writeInto(scratch, `row-${writes}.csv`, row));
      await sleep(SETTLE_MS);
      samples.push(await timed(server.url + path));
    }
    table.addRatio(`${name}, first after a write, against \`/health\``, median(samples), health, "ms", [
      "at most",
      target,
    ]);
  }
  const askAll = async (): Promise<void> => {
    for (const path of OTHER_VIEWS) await timed(server.url + path);
  };
  const slowest = Math.max(...(await samplesDuring(() => server.url + PATHS.health(), askAll())));
  table.addRatio("The slowest `/health` while views are worked out, against idle", slowest, health, "ms", [
    "at most",
    25,
  ]);
}

export async function benchSetups(scratch: string): Promise<void> {
  console.error("Storing 50,000 synthetic setups");
  const [database, table] = [join(scratch, "setups.db"), new Table()];
  for (let part = 0; part < 10; part++)
    ingest(writeSweep(join(scratch, `${part}.csv`), "2026-01-01", CONTEXTS.slice(0, 1), part), database);
  const server = await serve(database, 1);
  await addWriteRows(table, server, scratch);
  server.stop();
  table.print("At 50,000 synthetic setups");
}
