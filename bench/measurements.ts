import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median, quantile, sum } from "simple-statistics";
import { bare, CLI, costOf, ingest } from "./commands";
import { datasetteVersion, startDatasette } from "./datasette";
import { requestsPerSecond, type Server, serve, timed, upload } from "./http";
import { firstLoadKb, medians, residentMib, samplesDuring } from "./measure";
import { FILTERED_VIEWS, PATHS, type View, views } from "./queries";
import { addWriteRows } from "./setups";
import { CONTEXTS, writeSweep } from "./synthetic";
import { short, Table } from "./table";

const CONNECTIONS = 4;
const UPLOAD_FILTER_ROUNDS = 15;
const ROUTES = [
  ["leaderboard", "Leaderboard API", 3],
  ["curves", "Curves API", 3],
  ["page", "Leaderboard page with filter counts", 12],
] as const;

/** Each file goes into Inferboard and into a bare table by turns, so that a noisy minute falls on both. */
function addIngestRows(table: Table, scratch: string, database: string, parts: number): void {
  const files = ["2026-01-01", "2026-02-01"].flatMap((day) =>
    Array.from({ length: parts }, (_, part) => {
      const [csv, bareDatabase] = [join(scratch, `${day}-${part}.csv`), join(scratch, "bare.db")];
      const own = ingest(writeSweep(csv, day, CONTEXTS, part), database);
      const { seconds } = bare("ingest", csv, bareDatabase);
      for (const path of [csv, bareDatabase]) rmSync(path);
      return { ...own, bare: seconds };
    }),
  );
  const [own, against] = [sum(files.map((file) => file.seconds)), sum(files.map((file) => file.bare))];
  table.addRatio("Ingest, against a bare parse and insert", own, against, "s", ["at most", 3]);
  const peak = Math.max(...files.map(({ peakGb }) => peakGb));
  table.add("Peak memory to ingest 500,000 flat rows", "resident", peak, ["at most", 0.5], " GB");
}

function addExportRow(table: Table, scratch: string, database: string): void {
  const csv = join(scratch, "export.csv");
  const own = costOf([CLI, "export", "--db", database, "--format", "csv", "-o", csv]).seconds;
  const against = bare("export", database, csv).seconds;
  table.addRatio("CSV export, against a bare select and stringify", own, against, "s", ["at most", 3]);
}

async function addLatencyRows(table: Table, scratch: string, large: Server): Promise<void> {
  const database = join(scratch, "small.db");
  ingest(writeSweep(join(scratch, "small.csv"), "2026-01-01", CONTEXTS.slice(0, 1)), database);
  const small = await serve(database, 1);
  const [atSmall = {}, atLarge = {}] = await medians([small, large], ["health", "leaderboard", "curves", "page"]);
  small.stop();
  for (const [route, name, target] of ROUTES)
    table.addRatio(`${name}, against \`/health\``, atLarge[route] ?? 0, atLarge.health ?? 0, "ms", ["at most", target]);
  for (const [route, name] of ROUTES)
    table.addRatio(`${name}, against itself at 100,000`, atLarge[route] ?? 0, atSmall[route] ?? 0, "ms", [
      "at most",
      2,
    ]);
}

/** The view that suffers most, at its first request and at later ones. */
async function addUploadFilterRows(table: Table, { url }: Server): Promise<void> {
  const { rows } = (await (await fetch(`${url}/api/v1/uploads?limit=100`)).json()) as { rows: { id: string }[] };
  const pairs: { name: string; filtered: number[]; whole: number[] }[] = [];
  for (const name of FILTERED_VIEWS) {
    const [filtered, whole]: [number[], number[]] = [[], []];
    for (let round = 0; round < UPLOAD_FILTER_ROUNDS; round++) {
      whole.push(await timed(`${url}/api/v1/${name}`));
      filtered.push(await timed(`${url}/api/v1/${name}${name.includes("?") ? "&" : "?"}upload=${rows.at(-1)?.id}`));
    }
    pairs.push({ name, filtered, whole });
  }
  const first = (samples: number[]): number => samples[0] ?? 0;
  for (const [when, statistic] of [
    ["first request", first],
    ["p50", median],
  ] as const) {
    const ratios = pairs.map(({ name, filtered, whole }) => ({
      name,
      own: statistic(filtered),
      against: statistic(whole),
    }));
    for (const { name, own, against } of ratios.sort((a, b) => a.own / a.against - b.own / b.against).slice(-1)) {
      const what = `\`upload=\` of an outdated upload, ${when}, against none: the worst view (\`${name}\`)`;
      table.addRatio(what, own, against, "ms", ["at most", 5]);
    }
  }
}

async function addDatasetteRow(table: Table, scratch: string, database: string, server: Server): Promise<void> {
  const [what, version] = ["Leaderboard API with filter counts, against Datasette", datasetteVersion()];
  if (!version) {
    table.addCells(what, "put `datasette` on the PATH, or name it in `DATASETTE`", "", "at least 2x", "not measured");
    return;
  }
  const datasette = await startDatasette(database, join(scratch, "summary.db"));
  const rate = async (urlOf: (view: View) => string): Promise<number> => {
    const nextView = views(CONTEXTS.length);
    await requestsPerSecond(() => urlOf(nextView()), CONNECTIONS, 3);
    return requestsPerSecond(() => urlOf(nextView()), CONNECTIONS, 8);
  };
  const [own, against] = [await rate((view) => server.url + PATHS.faceted(view)), await rate(datasette.urlOf)];
  datasette.stop();
  table.addRatio(`${what} ${version}`, own, against, "req/s", ["at least", 2]);
}

async function addUploadRows(table: Table, scratch: string, server: Server): Promise<void> {
  const csv = writeSweep(join(scratch, "upload.csv"), "2026-03-01", CONTEXTS);
  const p95During = async (work: Promise<unknown>): Promise<number> =>
    quantile(await samplesDuring(() => server.url + PATHS.leaderboard(server.nextView()), work), 0.95);
  const before = residentMib(server.pid);
  const [idle, busy] = [await p95During(sleep(10_000)), await p95During(upload(server, csv))];
  const what = `Leaderboard p95 during a ${Math.round(statSync(csv).size / 1e6)} MB upload, against idle`;
  table.addRatio(what, busy, idle, "ms", ["at most", 3]);
  const memory = Math.max(before, residentMib(server.pid));
  table.add("Server memory", "resident, the larger of before and after the upload", memory, ["at most", 300], " MiB");
}

/** Each million is 5,000 setups, measured on two days. */
export async function benchMeasurements(scratch: string, millions: number): Promise<void> {
  const count = (millions * 1e6).toLocaleString("en");
  console.error(`Storing ${count} synthetic measurements`);
  const [database, table] = [join(scratch, "large.db"), new Table()];
  addIngestRows(table, scratch, database, millions);
  const megabytes = statSync(database).size / 1e6;
  addExportRow(table, scratch, database);
  const server = await serve(database, CONTEXTS.length);
  await addLatencyRows(table, scratch, server);
  await addDatasetteRow(table, scratch, database, server);
  await addUploadRows(table, scratch, server);
  await addUploadFilterRows(table, server);
  if (millions > 1) await addWriteRows(table, server, scratch);
  table.add(
    "First-load JavaScript of the leaderboard",
    "gzipped",
    await firstLoadKb(server.url),
    ["at most", 200],
    " kB",
  );
  server.stop();
  table.print(`At ${count} synthetic measurements`);
  console.log(`The database is ${short(megabytes)} MB.\n`);
}
