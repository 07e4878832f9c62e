import type { DraftRun, DraftSettings } from "@/ingest/draft";
import type { Field } from "@/ingest/field";

/** Only names that are known to describe the server: a run id or a length would split a sweep into many setups. */
const SETTING_KEYS = [
  "tp",
  "pp",
  "dp",
  "ep",
  "tp_size",
  "tensor_parallel",
  "tensor_parallel_size",
  "pipeline_parallel_size",
  "data_parallel_size",
  "dtype",
  "kv_cache_dtype",
  "max_model_len",
  "max_num_seqs",
  "max_num_batched_tokens",
  "gpu_memory_utilization",
  "enable_prefix_caching",
  "enable_chunked_prefill",
  "enforce_eager",
  "attention_backend",
  "framework",
  "provider",
];

/** What the keys that a user added to a tool's flat record say about the setup. */
export function userMetadata(record: Field): Omit<DraftRun, "at" | "points"> {
  const settings: DraftSettings = Object.fromEntries(SETTING_KEYS.map((key) => [key, record.get(key).text()]));
  const vllmVersion = record.get("vllm_version").text();
  return {
    hardware: record.first("hardware", "gpu", "gpu_name", "gpu_type", "gpu_model").text(),
    device_count: record.first("num_gpus", "gpu_count").number(),
    host: record.get("hostname").text(),
    engine: record.get("engine").text() ?? (vllmVersion && "vLLM"),
    engine_version: record.get("engine_version").text() ?? vllmVersion,
    quant: record.first("quant", "quantization").text(),
    settings,
  };
}
