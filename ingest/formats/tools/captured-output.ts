import { splitLines } from "@/ingest/decode/text/lines";
import type { JsonBlock, TableBlock, TextBlock } from "../../decode/block";
import type { DraftRun } from "../../draft";
import type { Field } from "../../field";
import type { Format, ReadContext } from "../format";
import { mlxLm } from "./mlx/mlx-lm";
import { ollama } from "./ollama/ollama";
import { sglangBench } from "./serving/sglang-bench";
import { vllmBench } from "./serving/vllm-bench";

// A script that runs a tool often saves just what it printed, as a string in a JSON object.

const PRINTERS = [vllmBench, sglangBench, ollama, mlxLm];
const PRINTED_RESULT =
  /= Serving Benchmark Result =|^eval rate: |^Generation: .{1,40} tokens-per-sec|^Averages: prompt_tps=/m;

function outputsIn(record: Field): Field[] {
  return record.children().filter(({ value }) => typeof value === "string" && PRINTED_RESULT.test(value));
}

/** A record with figures or conditions of its own is left to inference, which reads those. */
function holdsOnlyOutput(record: Field): boolean {
  const isOwnData = ({ key, value }: Field): boolean =>
    (typeof value === "number" && !/code$/i.test(key)) || (typeof value === "object" && value !== null);
  return !record.children().some(isOwnData) && outputsIn(record).length > 0;
}

function readRecord(record: Field, { warn }: ReadContext<unknown>): DraftRun[] {
  const model = record.get("model").text();
  return outputsIn(record).flatMap((output) => {
    const block: TextBlock = { kind: "text", member: output.at, lines: splitLines(output.text() ?? "") };
    const runs = PRINTERS.flatMap((format) => format.text?.({ block, warn }) ?? []);
    return runs.map((run) => ({ ...run, model: run.model ?? model }));
  });
}

export const capturedOutput: Format = {
  id: "captured-output",
  records: {
    neverWrapped: true,
    recognise(record: Field): number {
      return holdsOnlyOutput(record) ? 1 : 0;
    },
    read(records: Field[], context: ReadContext<JsonBlock | TableBlock>): DraftRun[] {
      return records.flatMap((record) => readRecord(record, context));
    },
  },
};
