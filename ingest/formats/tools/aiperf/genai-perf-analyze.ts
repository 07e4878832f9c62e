import type { DraftMeasurement, DraftRun } from "@/ingest/draft";
import type { Field } from "@/ingest/field";
import { readEach } from "@/ingest/formats/each-record";
import type { Format, ReadContext } from "@/ingest/formats/format";
import { figureIn, measure } from "@/ingest/formats/measure";
import type { MetricId } from "@/lib/metrics/metrics";
import { offeredLoad } from "../common/requests";

// The summary of `genai-perf analyze`: a row for each configuration of a sweep, and of its latencies only the p99.

const OUTPUT_RATE = "Avg. Output Token Throughput (tokens/sec)";

function tail(metric: MetricId, cell: Field): DraftMeasurement | null {
  const p99 = figureIn(cell);
  return p99 ? { metric, stats: { p99 }, unit: "ms", basis: "client", source: cell.source() } : null;
}

function readRow(row: Field): DraftRun {
  const point = {
    ...offeredLoad(row.get("Concurrency").number(), row.get("Request Rate").number()),
    input_tokens: row.get("ISL").number(),
    measurements: [
      measure("output_tps", row.get(OUTPUT_RATE), { basis: "client" }),
      measure("request_rps", row.get("Request Throughput (requests/sec)"), { basis: "client" }),
      tail("ttft_s", row.get("p99 Time To First Token (ms)")),
      // (latency - TTFT) / (tokens - 1), as in the tool's other exports.
      tail("tpot_s", row.get("p99 Inter Token Latency (ms)")),
      tail("e2e_s", row.get("p99 Request Latency (ms)")),
    ],
  };
  const model = /^(.+)_run_config_\d+$/.exec(row.get("Config Name").text() ?? "")?.[1];
  return { at: row.at, model, points: [point] };
}

export const genaiPerfAnalyze: Format = {
  id: "genai-perf-analyze",
  records: {
    recognise(record: Field): number {
      const isTelemetry = record.has("GPU", "p99 GPU Power Usage (W)");
      return record.has("Config Name") && (record.has(OUTPUT_RATE) || isTelemetry) ? 4 : 0;
    },
    read(rows: Field[], context: ReadContext<unknown>): DraftRun[] {
      // The telemetry table has only the tails of each GPU, idle ones included.
      return readEach(
        rows.filter((row) => row.has(OUTPUT_RATE)),
        context,
        readRow,
      );
    },
  },
};
