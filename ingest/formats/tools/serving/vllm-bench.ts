import type { TextBlock } from "@/ingest/decode/block";
import type { DraftRun } from "@/ingest/draft";
import type { Field } from "@/ingest/field";
import { readEach } from "@/ingest/formats/each-record";
import type { Format, ReadContext } from "@/ingest/formats/format";
import { userMetadata } from "../common/user-metadata";
import { isSglangBlock, servingBlocksIn } from "./serving-blocks";
import { readServingBlocks } from "./serving-printed";
import { servingRun, withBurstiness } from "./serving-result";

// vLLM, vllm/benchmarks/serve.py. It is a client for any server: `backend` is its protocol and names no engine.

function readResult(record: Field): DraftRun {
  const metadata = userMetadata(record);
  const run = servingRun(record);
  return {
    ...metadata,
    ...run,
    settings: { ...metadata.settings, ...run.settings },
    model: record.get("model_id").text(),
    date: record.get("date").text(),
    notes: record.get("label").text(),
  };
}

export const vllmBench: Format = {
  id: "vllm-bench",
  records: {
    recognise(record: Field): number {
      const hasRate = record.has("output_throughput") || record.has("total_token_throughput");
      return hasRate &&
        record.has("model_id", "completed") &&
        (record.has("num_prompts") || record.has("total_input_tokens"))
        ? 4
        : 0;
    },
    read(records: Field[], context: ReadContext<unknown>): DraftRun[] {
      const burstiness = new Map(records.map((record) => [record.at, record.get("burstiness").number()]));
      const runs = readEach(records, context, readResult);
      return withBurstiness(runs.map((run) => ({ run, burstiness: burstiness.get(run.at) ?? null })));
    },
  },
  text(context: ReadContext<TextBlock>): DraftRun[] {
    const blocks = servingBlocksIn(context.block).filter((block) => !isSglangBlock(block));
    return readServingBlocks(blocks, context);
  },
};
