import type { TextBlock } from "@/ingest/decode/block";
import type { DraftRun, DraftSettings } from "@/ingest/draft";
import type { Field } from "@/ingest/field";
import { readEach } from "@/ingest/formats/each-record";
import type { Format, ReadContext } from "@/ingest/formats/format";
import { measure } from "@/ingest/formats/measure";
import { isSglangBlock, servingBlocksIn } from "./serving-blocks";
import { readServingBlocks } from "./serving-printed";
import { servingRun } from "./serving-result";

// SGLang, bench_serving.py. Its `concurrency` is a measured mean, and `random_input_len` an upper bound.

/** The server's arguments that are worth a setting, with their defaults. */
const SERVER_DEFAULTS = {
  tp_size: "1",
  dp_size: "1",
  ep_size: "1",
  pp_size: "1",
  kv_cache_dtype: "auto",
  speculative_algorithm: null,
  attention_backend: null,
  enable_dp_attention: "false",
  enable_torch_compile: "false",
  disable_radix_cache: "false",
  disable_cuda_graph: "false",
};

function serverSettings(server: Field): DraftSettings {
  const stated = Object.entries(SERVER_DEFAULTS).map(([key, usual]) => [key, server.get(key).text(), usual]);
  return Object.fromEntries(stated.filter(([, value, usual]) => value !== usual));
}

function readResult(record: Field): DraftRun {
  for (const key of ["random_input_len", "random_output_len", "random_range_ratio"]) record.get(key).skip();
  const info = record.get("server_info").skip();
  // A disaggregated deployment reports each of its servers.
  const server = info.has("decode") ? info.get("decode", 0) : info;
  const run = servingRun(record);
  if (run.status !== "failed") {
    const capacity = measure("kv_usable_tokens", server.get("max_total_num_tokens"), { basis: "engine" });
    run.points[0]?.measurements.push(capacity);
  }
  return {
    ...run,
    model: server.get("model_path").text() ?? record.first("model_id", "model").text(),
    quant: server.get("quantization").text(),
    // Only SGLang's own server answers the request for this description.
    engine: server.has("model_path") ? "SGLang" : null,
    engine_version: server.get("version").text(),
    settings: { ...run.settings, ...serverSettings(server), disagg: info.has("decode") || null },
    notes: record.get("tag").text(),
  };
}

export const sglangBench: Format = {
  id: "sglang-bench",
  records: {
    recognise(record: Field): number {
      return record.has("total_output_tokens_retokenized", "output_throughput") ? 5 : 0;
    },
    read(records: Field[], context: ReadContext<unknown>): DraftRun[] {
      return readEach(records, context, readResult);
    },
  },
  text(context: ReadContext<TextBlock>): DraftRun[] {
    return readServingBlocks(servingBlocksIn(context.block).filter(isSglangBlock), context);
  },
};
