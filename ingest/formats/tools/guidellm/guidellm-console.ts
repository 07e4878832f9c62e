import { parseNumber } from "@/ingest/decode/tables/numbers";
import type { DraftMeasurement, DraftRun } from "@/ingest/draft";
import type { Field } from "@/ingest/field";
import type { Format } from "@/ingest/formats/format";
import type { MetricId } from "@/lib/metrics/metrics";
import { METRIC_IDS } from "@/lib/metrics/metrics";
import type { Warning } from "@/lib/results/reading";
import { offeredLoad, wholeTokens } from "../common/requests";
import { unlessUnsampled } from "../serving/serving-result";

// The tables that GuideLLM prints. Each has one row for each load level, in the same order.
// As in its report, ITL is the time per output token, TPOT includes the first token, and Concurrency is an observation.

const STRATEGY = "Benchmark Strategy";

/** One load level: its row in each table. */
type Level = Field[];

/** Before 0.4 there is one table, whose headings only repeat these words. Its total may count prompts twice. */
const OLD_HEADER = `Benchmark,Per Second,Concurrency,mean,mean${",mean,median,p99".repeat(4)}`;
const OLD_COLUMNS = [
  [STRATEGY, "Requests Per Sec Mean", "", "Output Tokens Per Sec Mean", ""],
  ["Request Latency Sec", "TTFT ms", "ITL ms"].flatMap((name) => [`${name} Mean`, `${name} Mdn`, `${name} p99`]),
].flat();

function isOld(row: Field): boolean {
  return row.keys()[0] === "Benchmark" && row.keys().join() === OLD_HEADER;
}

function cellOf(level: Level, column: string): Field | undefined {
  const [first] = level;
  if (first && isOld(first)) return OLD_COLUMNS.includes(column) ? first.get(OLD_COLUMNS.indexOf(column)) : undefined;
  return level.find((row) => row.has(column))?.get(column);
}

/** Newer versions add an interval (`9.7 ± 0.4`) or a footnote mark. `0.1` could be off by half, and is left out. */
function numberIn(cell: Field | undefined): number | null {
  const digits = cell?.text()?.split(/[±*]/, 1)[0]?.trim() ?? "";
  return /^0\.[1-9]$/.test(digits) ? null : parseNumber(digits);
}

function latency(level: Level, metric: MetricId, heading: string, unit: string): DraftMeasurement | null {
  const [mean, p50, p95, p99] = ["Mean", "Mdn", "p95", "p99"].map((stat) => cellOf(level, `${heading} ${stat}`));
  const stats = { mean: numberIn(mean), p50: numberIn(p50), p95: numberIn(p95), p99: numberIn(p99) };
  const source = (stats.p50 ?? stats.mean) === null ? null : (stats.p50 === null ? mean : p50)?.source();
  return source ? unlessUnsampled({ metric, stats, unit, basis: "client", source }) : null;
}

function rate(level: Level, metric: MetricId, heading: string): DraftMeasurement | null {
  const cell = cellOf(level, `${heading} Per Sec Mean`);
  const value = numberIn(cell);
  return cell && value ? { metric, value, basis: "client", source: cell.source() } : null;
}

function errorWarnings(level: Level): Warning[] {
  const cell = cellOf(level, "Input Tokens Err Tot");
  const message = "Some requests failed, and the console does not say how many. Send benchmarks.json instead.";
  return cell && numberIn(cell)
    ? [{ code: "failed-requests", message, source: cell.source(), metrics: METRIC_IDS }]
    : [];
}

function runOf(level: Level): DraftRun {
  const [strategy, amount = ""] = cellOf(level, STRATEGY)?.text()?.split("@") ?? [];
  const streams = strategy === "synchronous" ? 1 : strategy === "concurrent" ? parseNumber(amount) : null;
  const point = {
    ...offeredLoad(streams, strategy === "constant" || strategy === "poisson" ? parseNumber(amount) : null),
    input_tokens: wholeTokens(numberIn(cellOf(level, "Input Tok Per Req Mdn"))),
    output_tokens: wholeTokens(numberIn(cellOf(level, "Output Tok Per Req Mdn"))),
    measurements: [
      rate(level, "output_tps", "Output Tokens"),
      rate(level, "total_tps", "Total Tokens"),
      rate(level, "request_rps", "Requests"),
      latency(level, "ttft_s", "TTFT ms", "ms"),
      latency(level, "tpot_s", "ITL ms", "ms"),
      latency(level, "e2e_s", "Request Latency Sec", "s"),
    ],
  };
  return { at: level[0]?.at ?? "", warnings: errorWarnings(level), points: [point] };
}

/** A table joins the report above it if it has the same levels and other columns. */
function reportsIn(rows: Field[]): Field[][][] {
  const strategies = (table: Field[]): string => table.map((row) => row.get(0).value).join();
  const columns = (table: Field[]): string => table[0]?.keys().join() ?? "";
  const reports: Field[][][] = [];
  for (const table of new Set(rows.map(({ peers }) => peers))) {
    const report = reports.at(-1);
    const joins = report?.every(
      (other) => strategies(other) === strategies(table) && columns(other) !== columns(table),
    );
    if (joins) report?.push(table);
    else reports.push([table]);
  }
  return reports;
}

export const guidellmConsole: Format = {
  id: "guidellm-console",
  records: {
    recognise(record: Field): number {
      const isOwnColumn = (key: string): boolean => / (Mdn|Mean|Tot)$/.test(key);
      return isOld(record) || (record.keys()[0] === STRATEGY && record.keys().some(isOwnColumn)) ? 4 : 0;
    },
    continues: (): boolean => true,
    read(rows: Field[]): DraftRun[] {
      return reportsIn(rows)
        .flatMap((tables) => (tables[0] ?? []).map((_, index) => runOf(tables.flatMap((table) => table[index] ?? []))))
        .filter(({ points }) => points[0]?.measurements.some(Boolean));
    },
  },
};
