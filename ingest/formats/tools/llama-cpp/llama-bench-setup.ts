import type { JsonBlock, TableBlock } from "@/ingest/decode/block";
import { parseNumber } from "@/ingest/decode/tables/numbers";
import type { DraftRun, DraftSettings } from "@/ingest/draft";
import { type Field, foldKey } from "@/ingest/field";
import { buildName, devicesIn, type Hardware, hardwareOf, modelFileIn } from "./llama-cpp-log";
import { llamaCppModel } from "./llama-cpp-model";
import { changedOptions, isOption, optionsIn, valuesByOption } from "./llama-cpp-settings";

export type Setup = Omit<DraftRun, "at" | "points">;

/** Before November 2024 each backend had a flag. The first that is set names the build. */
const BACKEND_FLAGS = ["cuda", "opencl", "vulkan", "kompute", "metal", "sycl", "gpu_blas", "blas"];
const IK_OPTIONS = ["mla_attn", "attn_max_batch", "fused_moe", "ser"];
const NEVER_OPTIONS = /^(model|size|params|backends?|test|build|commit|date|time|run|rep|avg|stddev|samples|t\/s)/;
const INTEGRATED = /Processor|Radeon(\(TM\))? (Graphics|\d{3}M)|U?HD Graphics|Iris|llvmpipe/;
const MULTIPLES = new Map(Object.entries({ MiB: 2 ** 20, GiB: 2 ** 30, M: 1e6, B: 1e9 }));

/** The known options, and whatever else stands where the tool prints its options: new builds and forks add some. */
function optionKeys(record: Field, from: string, to: string): string[] {
  const keys = record.keys();
  const folded = keys.map(foldKey);
  const [start, end] = [folded.indexOf(from), folded.indexOf(to)];
  const isBetween = (index: number): boolean => start >= 0 && index > start && index < end;
  return keys.filter((key, index) => isOption(key) || (isBetween(index) && !NEVER_OPTIONS.test(foldKey(key))));
}

/** `Metal,BLAS,RPC` is `metal`: the others are compiled in beside it. */
function backendName(listed: string | null): string | null {
  const names = listed?.normalize("NFKC").toLowerCase().replace("mtl", "metal").split(/[,+]/) ?? [];
  const accelerators = names.map((name) => name.trim()).filter((name) => !["cpu", "blas", "rpc"].includes(name));
  return listed === null ? null : accelerators.join(",") || "cpu";
}

/** The GPUs that the options leave in use. Vulkan lists the processor's own graphics too, but prefers a card. */
function usedDevices(devices: string[], options: Map<string, string>, backend: string | null): string[] {
  const chosen = options.get("devices") ?? "auto";
  const cards = backend?.startsWith("vulkan") ? devices.filter((name) => !INTEGRATED.test(name)) : [];
  const preferred = cards.length > 0 ? cards : devices;
  const listed =
    chosen === "auto" ? preferred : chosen.split("/").flatMap((name) => devices[Number(name.replace(/\D/g, ""))] ?? []);
  if (options.get("split_mode") === "none") return listed.slice(Number(options.get("main_gpu") ?? 0)).slice(0, 1);
  const shares = (options.get("tensor_split") ?? "").split("/").map(Number);
  return shares.some((share) => share > 0) ? listed.filter((_, index) => (shares[index] ?? 0) > 0) : listed;
}

function recordedHardware(record: Field, backend: string | null, options: Map<string, string>): Hardware {
  const gpus = record.get("gpu_info").text();
  if (gpus && backend !== "cpu") {
    // Old builds join the names with a slash. A comma inside brackets belongs to a driver's name.
    const names = gpus.slice(0, 2000).split(/(?:, |\/(?=NVIDIA|Tesla|Quadro|AMD|Radeon))(?![^(]*\))/);
    return hardwareOf(usedDevices(names, options, backend));
  }
  const cpu = record.get("cpu_info").text()?.split(/,\s/).at(-1);
  return (backend === "cpu" || backend === "metal") && cpu !== "CPU" ? { hardware: cpu } : {};
}

function recordedSettings(
  record: Field,
  options: Map<string, string>,
  values: Map<string, Set<string>>,
): DraftSettings {
  const flags = BACKEND_FLAGS.filter((flag) => /^(1|true)$/i.test(record.get(flag).text() ?? ""));
  const listed = record.get("backends").text() ?? flags[0] ?? (record.has("cuda") ? "cpu" : null);
  const backend = backendName(listed);
  const settings: DraftSettings = { backend, ...changedOptions(options, values) };
  if (backend === "cpu") settings.n_gpu_layers = null;
  // The batch size was 512 until micro-batches came.
  if (!record.has("n_ubatch") && settings.n_batch === "512") settings.n_batch = null;
  // Once flash attention is a number its default is automatic, so off is a choice.
  if (record.get("flash_attn").value === 0 || (record.has("load_mode") && options.get("flash_attn") === "0")) {
    settings.flash_attn = "0";
  }
  // The default thread count depends on the machine. It is kept where Markdown would show it or the CPU does work.
  const usesCpu = backend === "cpu" || /blas/i.test(listed ?? "") || Number(settings.n_gpu_layers ?? 99) < 99;
  const hasExpertsOnCpu = settings.n_cpu_moe !== undefined || settings.tensor_buft_overrides !== undefined;
  if (!usesCpu && !hasExpertsOnCpu && values.get("n_threads")?.size === 1) settings.n_threads = null;
  return settings;
}

/** The setup of each JSON or CSV record. */
export function recordedSetups(records: Field[]): Setup[] {
  const allOptions = records.map((record) => optionsIn(record, optionKeys(record, "model_n_params", "n_prompt")));
  const values = valuesByOption(allOptions);
  return records.map((record, index) => {
    const options = allOptions[index] ?? new Map<string, string>();
    const settings = recordedSettings(record, options, values);
    const params = record.get("model_n_params").number();
    return {
      ...llamaCppModel(record.get("model_filename").text(), record.get("model_type").text()),
      ...recordedHardware(record, typeof settings.backend === "string" ? settings.backend : null, options),
      engine: IK_OPTIONS.some((key) => options.has(key)) ? "ik_llama.cpp" : "llama.cpp",
      engine_version: buildName(record.get("build_number").number(), record.get("build_commit").text()),
      settings,
      date: record.get("test_time").text(),
      params_b: params && params / 1e9,
      weights_bytes: record.get("model_size").number(),
    };
  });
}

/** `3.56 GiB` in bytes, `6.74 B` as a count. */
function amountIn(cell: Field): number | null {
  const [amount = "", unit = ""] = cell.text()?.split(/\s+/) ?? [];
  return Math.round((parseNumber(amount) ?? 0) * (MULTIPLES.get(unit) ?? 0)) || null;
}

/** llama.cpp writes `?B` for a size that it has no name for, which would make all such models one. */
function withSize(description: string | null, params: number | null): string | null {
  if (!description || !params) return description;
  const [amount, unit] = params < 1e8 ? [params / 1e6, "M"] : [params / 1e9, "B"];
  return description.replace("?B", `${Number(amount.toFixed(1))}${unit}`);
}

function footerBuild(block: JsonBlock | TableBlock): string | null {
  // With -v the library's log goes on between the last row and the footer.
  const footer = block.after.find(({ text }) => /\w/.test(text) && !/^(~?llama_|ggml_)/.test(text))?.text ?? "";
  const [, commit, number] = /\bbuild: (\w+) \((\d+)\)/.exec(footer) ?? [];
  return commit ? buildName(Number(number), commit) : null;
}

/** Columns that a person added to tell rows apart. Those that hold figures stay unread. */
function addedLabels(row: Field, taken: string[]): string[] {
  const isLabel = (key: string): boolean => !/^[\s\d.,+±%x×*()−-]*$/.test(String(row.get(key).value ?? ""));
  return row.keys().filter((key) => !taken.includes(key) && !NEVER_OPTIONS.test(foldKey(key)) && isLabel(key));
}

/** The setup of each Markdown row. The lines around the table add the build, the GPUs and the model's file. */
export function printedSetups(rows: Field[], block: JsonBlock | TableBlock): Setup[] {
  const [first] = rows;
  if (!first) return [];
  const hardwareKey = first.keys().find((key) => /^(gpu|hardware|card|cpu)$/i.test(key));
  const keys = optionKeys(first, first.has("backend") ? "backend" : "model", "test").filter(
    (key) => key !== hardwareKey,
  );
  const labels = addedLabels(first, [...keys, hardwareKey ?? ""]);
  const allOptions = rows.map((row) => optionsIn(row, [...keys, ...labels]));
  const values = valuesByOption(allOptions);
  const sizes = valuesByOption(
    rows.map((row) => new Map([[row.get("model").text() ?? "", row.get("size").text() ?? ""]])),
  );
  const isOneFile = sizes.size === 1 && [...sizes.values()].every((found) => found.size === 1);
  const file = isOneFile ? modelFileIn(block.before, /llama-bench(\.exe)?(?= )/) : null;
  const devices = devicesIn(block.before);
  const build = footerBuild(block);
  const isIk = IK_OPTIONS.some((key) => values.has(key)) || rows.some((row) => row.get("test").text()?.includes("@pp"));
  return rows.map((row, index) => {
    const options = allOptions[index] ?? new Map<string, string>();
    const description = row.get("model").text();
    const backend = backendName(row.get("backend").text());
    const settings: DraftSettings = { backend, ...changedOptions(options, values) };
    // A column of one value is printed only because that value is not this build's default.
    for (const key of ["flash_attn", "fused_moe"]) {
      if (options.get(key) === "0" && values.get(key)?.size === 1) settings[key] = "0";
    }
    // Two files can have one description. Then only the size tells them apart.
    if ((sizes.get(description ?? "")?.size ?? 0) > 1) settings.size = row.get("size").text();
    const params = amountIn(row.get("params"));
    return {
      ...llamaCppModel(file, withSize(description, params)),
      ...(backend === "cpu" ? {} : hardwareOf(usedDevices(devices, options, backend))),
      ...(hardwareKey ? { hardware: row.get(hardwareKey).text(), device_count: null } : {}),
      model_name: description,
      engine: isIk ? "ik_llama.cpp" : "llama.cpp",
      engine_version: build,
      settings,
      params_b: params && params / 1e9,
      weights_bytes: amountIn(row.get("size")),
    };
  });
}
