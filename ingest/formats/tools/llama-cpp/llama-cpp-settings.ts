import { parseNumber } from "@/ingest/decode/tables/numbers";
import type { DraftSettings } from "@/ingest/draft";
import { type Field, foldKey } from "@/ingest/field";

interface Option {
  /** The JSON key, which is also the setting's name. */
  key: string;
  /** The Markdown column, where it is called something else. */
  column?: string;
  /** The default, in each spelling that builds have used. Left out: off. */
  defaults?: string[];
}

const OFF = ["0", "none", "auto"];

const OPTIONS: Option[] = [
  { key: "n_gpu_layers", column: "ngl", defaults: ["99", "999", "-1"] },
  { key: "n_threads", column: "threads", defaults: [] },
  { key: "n_batch", defaults: ["2048"] },
  { key: "n_ubatch", defaults: ["512"] },
  { key: "n_cpu_moe", column: "ncmoe" },
  { key: "type_k", defaults: ["f16"] },
  { key: "type_v", defaults: ["f16"] },
  { key: "flash_attn", column: "fa", defaults: ["0", "-1", "auto"] },
  { key: "split_mode", column: "sm", defaults: ["layer"] },
  { key: "main_gpu", column: "mg" },
  { key: "devices", column: "dev", defaults: ["auto"] },
  { key: "tensor_split", column: "ts", defaults: ["0"] },
  { key: "tensor_buft_overrides", column: "ot" },
  { key: "no_kv_offload", column: "nkvo" },
  { key: "no_op_offload", column: "nopo" },
  { key: "no_host", column: "noh" },
  { key: "use_mmap", column: "mmap", defaults: ["1"] },
  { key: "use_direct_io", column: "dio" },
  { key: "load_mode", column: "lm", defaults: ["mmap", "auto"] },
  { key: "embeddings", column: "embd" },
  { key: "fit_target", column: "fitt" },
  { key: "fit_min_ctx", column: "fitc" },
  { key: "cpu_mask", defaults: ["0x0"] },
  { key: "cpu_strict" },
  { key: "defrag_thold", column: "dt", defaults: ["-1"] },
  { key: "poll", defaults: ["50"] },
  { key: "f16_kv", defaults: ["1"] },
  { key: "mul_mat_q", column: "mmq", defaults: ["1"] },
  { key: "mla_attn", column: "mla", defaults: ["0", "3"] },
  { key: "attn_max_batch", column: "amb" },
  { key: "fused_moe", column: "fmoe" },
  { key: "grouped_er", column: "ger" },
  { key: "repack", column: "rtr" },
  { key: "use_thp", column: "thp" },
  { key: "reuse", column: "gr", defaults: ["1"] },
  { key: "ser", defaults: ["-1,0"] },
];

const OPTION_NAMED = new Map(
  OPTIONS.flatMap((option) => [[option.key, option] as const, [option.column ?? option.key, option] as const]),
);

export function isOption(key: string): boolean {
  return OPTION_NAMED.has(foldKey(key));
}

function optionValue(field: Field): string | null {
  // `none` is a real split mode and load mode, although elsewhere it stands for an empty cell.
  const text = field.skip().value === "none" ? "none" : field.text();
  if (text === null) return null;
  // A spreadsheet or a data frame respells numbers: `0.0` and `0E-02` are 0.
  const number = parseNumber(text);
  return number === null ? text.replace(/^true$/i, "1").replace(/^false$/i, "0") : String(number);
}

function isDefault(key: string, value: string): boolean {
  return (OPTION_NAMED.get(foldKey(key))?.defaults ?? OFF).includes(value);
}

/** The options under these keys, by their JSON names, with booleans as 0 and 1. */
export function optionsIn(record: Field, keys: string[]): Map<string, string> {
  const options = new Map<string, string>();
  for (const key of keys) {
    const value = optionValue(record.get(key));
    if (value !== null) options.set(OPTION_NAMED.get(foldKey(key))?.key ?? foldKey(key), value);
  }
  return options;
}

/** The values that each option takes across the records of one table. */
export function valuesByOption(records: Map<string, string>[]): Map<string, Set<string>> {
  const values = new Map<string, Set<string>>();
  for (const options of records) {
    for (const [key, value] of options) values.set(key, (values.get(key) ?? new Set<string>()).add(value));
  }
  return values;
}

/** Leaves out defaults, unless that would make two rows alike that the table sets against each other. */
export function changedOptions(options: Map<string, string>, values: Map<string, Set<string>>): DraftSettings {
  const hasRivalDefault = (key: string, value: string): boolean =>
    (OPTION_NAMED.get(key)?.defaults ?? OFF).some((other) => other !== value && values.get(key)?.has(other));
  return Object.fromEntries(
    [...options].filter(([key, value]) => !isDefault(key, value) || hasRivalDefault(key, value)),
  );
}
