import type { JsonBlock, Line, TableBlock } from "@/ingest/decode/block";
import type { DraftMeasurement, DraftRun } from "@/ingest/draft";
import type { Field } from "@/ingest/field";
import type { ReadContext } from "@/ingest/formats/format";
import { measure } from "@/ingest/formats/measure";
import { capturesIn, commandsIn, flagValues, soleValue } from "../common/command-line";
import { reportSkipped } from "../common/skipped-rows";
import { buildName, devicesIn, hardwareOf, modelFileIn } from "./llama-cpp-log";
import { changedOptions, optionsIn } from "./llama-cpp-settings";

// What llama-batched-bench and llama-sweep-bench share: their columns, and the log above the table.

/** The JSONL key and the table's heading. */
export const COLUMNS = {
  promptTime: ["t_pp", "T_PP s"],
  promptSpeed: ["speed_pp", "S_PP t/s"],
  generationTime: ["t_tg", "T_TG s"],
  generationSpeed: ["speed_tg", "S_TG t/s"],
  totalTime: ["t", "T s"],
  totalSpeed: ["speed", "S t/s"],
  sequences: ["pl", "B"],
} satisfies Record<string, [string, string]>;

const OPTION_KEYS = [
  "n_batch",
  "n_ubatch",
  "flash_attn",
  "n_gpu_layers",
  "n_threads",
  "n_kv_max",
  "is_pp_shared",
  "is_tg_separate",
];

export function hasColumn(record: Field, column: keyof typeof COLUMNS): boolean {
  return COLUMNS[column].some((key) => record.has(key));
}

export function isBatchRow(record: Field): boolean {
  return record.has("pp", "tg", "n_kv") && hasColumn(record, "promptSpeed") && hasColumn(record, "generationSpeed");
}

/** A phase of no tokens is printed as `nan` or `-nan`, and has no speed. */
export function speedIn(row: Field, column: keyof typeof COLUMNS, tokens: number | null): DraftMeasurement | null {
  const cell = row.first(...COLUMNS[column]).skip();
  return tokens ? measure("total_tps", cell, { basis: "engine" }) : null;
}

/** The rows that state their lengths. Others are repeated headings or a person's remarks. */
export function measuredRows(rows: Field[], context: ReadContext<JsonBlock | TableBlock>): Field[] {
  const isMeasured = (row: Field): boolean => ["pp", "tg", "n_kv"].every((key) => row.get(key).number() !== null);
  const measured = rows.filter(isMeasured);
  const stray = rows.filter((row) => !isMeasured(row) && /\d|^#/.test(String(row.get("pp").value)));
  reportSkipped(measured.length > 0 ? stray : rows, measured.length, "A row lacks PP, TG or N_KV", context);
  for (const row of measured.slice(0, 1)) {
    for (const key of [...COLUMNS.promptTime, ...COLUMNS.generationTime, ...COLUMNS.totalTime, "n_threads_batch"]) {
      row.get(key).skip();
    }
  }
  return measured;
}

function announcedOptions(lines: Line[]): [string, string][] {
  const announcement = lines.findLast(({ text }) => text.includes("n_kv_max = "))?.text.slice(0, 1000) ?? "";
  return [...announcement.matchAll(/\b(\w+) = (-?\w+)/g)].flatMap(([, key = "", value = ""]) =>
    OPTION_KEYS.includes(key) ? [[key, value] as [string, string]] : [],
  );
}

/** The announcement leaves out the cache's types, which the log or the command line gives. */
function cacheTypes(lines: Line[], program: RegExp): [string, string][] {
  const commands = commandsIn(lines, program);
  return ["k", "v"].flatMap((part) => {
    const logged = capturesIn(lines, new RegExp(`MiB.*, ${part.toUpperCase()} \\((\\w+)\\): `)).at(-1);
    const type = logged ?? soleValue(flagValues(commands, [`-ct${part}`, `--cache-type-${part}`]));
    return type ? [[`type_${part}`, type] as [string, string]] : [];
  });
}

/** Gives each row's setup, from its own keys and from the log above the table. */
export function setupReader(block: JsonBlock | TableBlock, program: RegExp): (row: Field) => Omit<DraftRun, "points"> {
  const lines = block.before;
  const announced = [...announcedOptions(lines), ...cacheTypes(lines, program)];
  const [number, commit] =
    capturesIn(lines, /^(?:[\d.]+ I )?(?:\w+: +)?build(?::| =) (\d+ \(\w+)\)/)
      .at(-1)
      ?.split(" (") ?? [];
  const isIk = lines.some(({ text }) => /llama_\w{1,30}: (mla_attn|fused_moe) /.test(text));
  const shared = {
    ...hardwareOf(devicesIn(lines)),
    model: modelFileIn(lines, program),
    engine: isIk ? "ik_llama.cpp" : null,
    engine_version: commit ? buildName(Number(number), commit) : null,
  };
  return (row) => {
    const options = new Map([...announced, ...optionsIn(row, OPTION_KEYS)]);
    return { ...shared, at: row.at, settings: changedOptions(options, new Map()) };
  };
}
