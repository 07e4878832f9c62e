import { spawnSync } from "node:child_process";
import Sqlite from "better-sqlite3";
import { type Started, startServer } from "./http";
import type { View } from "./queries";

const COMMAND = process.env.DATASETTE ?? "datasette";
const FACETS = ["model", "host", "hardware", "engine", "quant"];

export function datasetteVersion(): string | null {
  return spawnSync(COMMAND, ["--version"], { encoding: "utf8" }).stdout?.match(/[\d.]+\d/)?.[0] ?? null;
}

/** The same summary rows as one flat table, with an index that covers the board, the order and every facet. */
function copySummary(database: string, path: string): void {
  const sqlite = new Sqlite(path);
  sqlite.prepare("ATTACH ? AS source").run(database);
  sqlite.exec(`
    CREATE TABLE standings AS
      SELECT metric, level, context, model_id AS model, host_id AS host, hardware, engine, quant, value, figure
      FROM source.standings JOIN source.boards ON boards.key = board_key JOIN source.setups USING (summary_key);
    CREATE INDEX by_board ON standings (metric, level, context, value, ${FACETS.join()});
    ANALYZE main;`);
  sqlite.close();
}

/** `path` must be named summary.db. */
export async function startDatasette(database: string, path: string): Promise<Started & { urlOf(view: View): string }> {
  copySummary(database, path);
  const settings = [
    "--setting",
    "facet_time_limit_ms",
    "5000",
    "--setting",
    "default_facet_size",
    "100",
    "--setting",
    "suggest_facets",
    "off",
  ];
  const server = await startServer(COMMAND, (port) => ["-i", path, "--port", port, ...settings], "/-/versions.json");
  const urlOf = ({ metric, concurrency, context, filter }: View): string =>
    `${server.url}/summary/standings.json?${new URLSearchParams({ metric, level: concurrency, context, ...filter })}&_sort_desc=value&_size=50&${FACETS.map((facet) => `_facet=${facet}`).join("&")}`;
  return { ...server, urlOf };
}
