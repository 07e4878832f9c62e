import type { DraftRun, DraftSettings } from "@/ingest/draft";
import type { Field } from "@/ingest/field";
import { type Hardware, hardwareOf } from "../llama-cpp/llama-cpp-log";

/** The first of these dotted paths that has a value, whether the record is a tree or the same tree flattened. */
export function fieldAt(record: Field, ...paths: [string, ...string[]]): Field {
  const find = (path: string): Field => (record.has(path) ? record.get(path) : record.get(...path.split(".")));
  return paths.map(find).find((field) => field.present) ?? find(paths[0]);
}

/** Files of 2023 have no `config.` before a path, and say `benchmark` for `scenario`. */
export function configAt(record: Field, path: string): Field {
  const old = path.replace(/^scenario/, "benchmark");
  return fieldAt(record, `config.${path}`, path, old, `config.${old}`);
}

const OPTIONS = [
  "torch_dtype",
  "dtype",
  "attn_implementation",
  "use_flash_attention_2",
  "to_bettertransformer",
  "torch_compile",
  "cache_implementation",
  "provider",
  "auto_optimization",
  "quantization_config.version",
  "quantization_config.exllama_config.version",
];
const NEVER_OPTIONS = /(^|\.)(name|version|_target_|model|processor|task|library|model_type|seed|device|device_ids)$/;

/** The usual options, and any other of the backend that differs between the rows of a table. */
export function optionPaths(records: Field[]): string[] {
  const [first] = records;
  const varied = (first?.keys() ?? []).flatMap((key) => {
    const path = /^(?:config\.)?backend\.(.+)/.exec(key)?.[1];
    const differs = (record: Field): boolean => record.get(key).value !== first?.get(key).value;
    return path && !NEVER_OPTIONS.test(path) && !path.includes("kwargs") && records.some(differs) ? path : [];
  });
  return [...new Set([...OPTIONS, ...varied])];
}

function hardwareIn(record: Field, device: string | null): Hardware {
  if (device === "cpu") return { hardware: configAt(record, "environment.cpu").text() };
  if (!device?.startsWith("cuda")) return {};
  const listed = [configAt(record, "environment.gpu"), configAt(record, "environment.gpus")].find(
    ({ present }) => present,
  );
  const written = listed?.text();
  // A flattened list is Python's text for it.
  const names = written
    ? written.replace(/[[\]']/g, "").split(", ")
    : listed?.items().flatMap((gpu) => gpu.text() ?? []);
  const { hardware, device_count: visible } = hardwareOf(names ?? []);
  const used = configAt(record, "backend.device_ids").text()?.split(",").length;
  return { hardware, device_count: used ?? (visible === 1 ? 1 : null) };
}

export function optimumSetup(record: Field, options: string[]): Omit<DraftRun, "at" | "points"> {
  const backend = (path: string): string | null => configAt(record, `backend.${path}`).text();
  const device = backend("device") ?? record.get("device").text();
  const stated = options.map((path) => [path.replace("quantization_config", "quant"), backend(path)] as const);
  const settings: DraftSettings = Object.fromEntries(stated.filter(([, value]) => !/^false$/i.test(value ?? "")));
  const scheme = backend("quantization_scheme");
  const bitsAndBytes = ["4bit", "8bit"].find((bits) =>
    /^true$/i.test(backend(`quantization_config.load_in_${bits}`) ?? ""),
  );
  return {
    ...hardwareIn(record, device),
    model: backend("model") ?? record.get("model").text(),
    quant: scheme && bitsAndBytes ? `${scheme}-${bitsAndBytes}` : scheme,
    engine: backend("name"),
    engine_version: backend("version"),
    settings: { ...settings, backend: device?.split(":")[0] },
  };
}
