import type { JsonBlock, Line, TableBlock } from "@/ingest/decode/block";
import { parseNumber } from "@/ingest/decode/tables/numbers";
import type { DraftMeasurement, DraftRun } from "@/ingest/draft";
import type { Field } from "@/ingest/field";
import type { Format, ReadContext } from "@/ingest/formats/format";
import { measure } from "@/ingest/formats/measure";
import type { MetricId } from "@/lib/metrics/metrics";
import { capturesIn } from "../common/command-line";
import { reportSkipped } from "../common/skipped-rows";
import { llamaCppModel } from "../llama-cpp/llama-cpp-model";

// The table that LocalScore prints. It redraws a test's row while the test runs, and a saved log keeps every drawing.

const TEST = /^pp(\d+)\+tg(\d+)$/;
const ENGINE = { basis: "engine" } as const;

function duration(metric: MetricId, cell: Field): DraftMeasurement | null {
  const [, amount = "", unit] = /^([\d.]+) (m?s)$/.exec(cell.text() ?? "") ?? [];
  const value = parseNumber(amount);
  return value === null ? null : { metric, value, unit, source: cell.source(), ...ENGINE };
}

/** The box above the table has a line for the device with its memory, and one for the model with its quant. */
function setupAbove(lines: Line[]): Omit<DraftRun, "at" | "points"> {
  const [device, title] = capturesIn(lines.slice(-5), /^\|([^|]+)\|\s*$/);
  if (!device || !title) return {};
  const [name = "", ...quant] = title.split(" - ");
  const isNamed = llamaCppModel(null, name).quant === null && quant.length > 0;
  return {
    ...llamaCppModel(isNamed ? name : null, title),
    hardware: device.replace(/ - [\d.]+ GiB$/, ""),
  };
}

function isFinished(row: Field): boolean {
  const [done, all] = row.first("tokens processed", "tokens").text()?.split(" / ") ?? [];
  return TEST.test(row.get("test").text() ?? "") && done === all;
}

function readTable(rows: Field[], context: ReadContext<JsonBlock | TableBlock>): DraftRun[] {
  const lastDrawings = rows.filter((row, index) => row.get("test").value !== rows[index + 1]?.get("test").value);
  const finished = lastDrawings.filter(isFinished);
  const unfinished = lastDrawings.filter((row) => !isFinished(row));
  reportSkipped(unfinished, finished.length, "A LocalScore test did not run to its end", context);
  const setup = setupAbove(context.block.before);
  return finished.map((row) => {
    const [, prompt, generated] = TEST.exec(row.get("test").text() ?? "") ?? [];
    const measurements = [
      measure("prefill_tps", row.get("pp t/s"), ENGINE),
      measure("decode_tps", row.get("tg t/s"), ENGINE),
      duration("ttft_s", row.get("ttft")),
      duration("e2e_s", row.get("avg time")),
    ];
    const point = { concurrency: 1, input_tokens: Number(prompt), output_tokens: Number(generated), measurements };
    return { ...setup, at: row.at, engine: "llamafile", points: [point] };
  });
}

export const localScoreConsole: Format = {
  id: "localscore-console",
  records: {
    recognise(record: Field): number {
      const hasProgress = record.has("tokens processed") || record.has("tokens");
      return record.has("test", "avg time", "pp t/s", "tg t/s", "ttft") && hasProgress ? 6 : 0;
    },
    read: readTable,
  },
};
