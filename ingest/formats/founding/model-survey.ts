import { median } from "simple-statistics";
import type { Basis, MetricId } from "@/lib/metrics/metrics";
import type { Warning } from "@/lib/results/reading";
import type { DraftMeasurement, DraftPoint, DraftRun, DraftSettings } from "../../draft";
import { type Field, foldKey } from "../../field";
import type { Format } from "../format";
import { measure, measureStats } from "../measure";
import { joinNotes, settingsIn } from "./sections";

const GIB = 2 ** 30;
const NOT_A_SETTING = /^(version|.*_formula|single_benchmark_request)$/;
const CACHE_OFF = /^(disabled|off|false|no)\b(?! ?(?:flush|clear))/i;
const BILLIONS: Record<string, number> = { M: 1e-3, B: 1, T: 1000 };

function trials(metric: MetricId, entry: Field, key: string, basis: Basis): DraftMeasurement | null {
  const summary = entry.get(key);
  if (typeof summary.value !== "object") return measure(metric, summary, { basis });
  summary.get("cv_percent").skip();
  const [mean, p50, min, max, sd] = ["mean", "median", "min", "max", "sample_sd"].map((stat) => summary.get(stat));
  const fields = Object.entries({ mean, p50, min, max, sd, n: entry.get("trial_count") });
  return measureStats(metric, Object.fromEntries(fields), { basis });
}

/** Counts are listed for each trial. */
function typicalCount(counts: Field): number | null {
  const known = counts.items().flatMap((count) => count.number() ?? []);
  return known.length > 0 ? median(known) : counts.number();
}

function decodeBasis(entry: Field, protocol: Field): Basis {
  const engine = entry.get("engine").text() ?? "";
  const method = entry.get("decode_measurement").text() ?? protocol.get("decode_basis", engine).text() ?? "";
  if (/^stream/i.test(method)) return "client";
  return /^engine/i.test(method) ? "engine" : null;
}

function pointsOf(entry: Field, protocol: Field): DraftPoint[] {
  const basis = decodeBasis(entry, protocol);
  const resources = entry.get("resources");
  const power = { mean: resources.get("gpu_power_mean_w"), max: resources.get("gpu_power_max_w") };
  const load = entry.first("load_s", "startup_to_ready_s");
  const measured: DraftPoint = {
    concurrency: protocol.get("concurrency").number(),
    input_tokens: typicalCount(entry.get("prompt_tokens")),
    output_tokens: typicalCount(entry.get("output_tokens")),
    measurements: [
      trials("decode_tps", entry, "decode_tps", basis),
      trials("prefill_tps", entry, "prefill_tps", basis),
      trials("ttft_s", entry, "ttft_s", "client"),
      trials("e2e_tps", entry, "end_to_end_tps", "client"),
      trials("embed_tps", entry, "input_tps_wall", "client"),
      measureStats("power_w", { ...power, n: resources.get("sample_count") }, { target: "gpu" }),
      measure("temp_c", resources.get("gpu_temperature_max_c"), { target: "gpu", note: "The highest reading." }),
      // `host_peak_unavailable_gib` counts every process on the host, so it is not the model's memory.
      measure("memory_gib", entry.get("loaded_allocated_gib"), { basis: "engine" }),
    ],
  };
  return [measured, { measurements: [measure("load_s", load)] }];
}

/** A model does not say which of its engine's profiles it ran under, so only what they all share is known. */
function engineSettings(profiles: Field[], protocol: Field): DraftSettings {
  const [first, ...others] = profiles.map((profile) => settingsIn(profile, NOT_A_SETTING));
  if (!first) return { context_tokens: protocol.get("context_tokens").text() };
  return Object.fromEntries(
    Object.entries(first).filter(([key, value]) => others.every((other) => other[key] === value)),
  );
}

function warningsOf(entry: Field, protocol: Field): Warning[] {
  const warnings: Warning[] = [];
  const cache = protocol.get("prompt_cache");
  if (cache.present && !CACHE_OFF.test(cache.text() ?? "") && entry.first("prefill_tps", "ttft_s").present) {
    warnings.push({
      code: "prompt-cache",
      message: "The prompt cache was on, so prefill and the first token may look faster than they are.",
      source: cache.source(),
      metrics: ["prefill_tps", "ttft_s"],
    });
  }
  const loaded = entry.get("loaded_allocated_gib");
  if ((loaded.number() ?? Infinity) < (entry.get("tag_disk_gib").number() ?? 0) / 2) {
    warnings.push({
      code: "memory-below-weights",
      message:
        "The engine reports less than half of the weights' size as its memory, so it cannot be counting them all.",
      source: loaded.source(),
      metrics: ["memory_gib"],
    });
  }
  return warnings;
}

function billionsIn(size: string | null): number | null {
  const [, digits, scale = ""] = /^(\d+(?:\.\d+)?) ?([MBT])$/i.exec(size ?? "") ?? [];
  return digits ? Number((Number(digits) * (BILLIONS[scale.toUpperCase()] ?? 1)).toPrecision(12)) : null;
}

function runOf(entry: Field, survey: Field): DraftRun {
  const [hardware, protocol] = [survey.get("hardware"), survey.get("protocol")];
  const engine = entry.get("engine").text();
  const profiles = protocol
    .get("engine_profiles")
    .children()
    .filter((profile) => engine && foldKey(profile.key).includes(foldKey(engine)));
  const status = entry.get("status").text() ?? "ok";
  const quant = entry.get("quantization_metadata").text();
  const weights = entry.get("tag_disk_gib").number();
  const thought = Boolean(typicalCount(entry.get("thinking_characters")));
  return {
    at: entry.at,
    model: entry.get("model").text(),
    digest: entry.get("manifest_digest").text(),
    quant: quant === "unknown" ? null : quant,
    engine,
    engine_version: hardware.get(`${engine}_version`).text() ?? profiles[0]?.get("version").text(),
    host: hardware.first("host", "hostname").text(),
    hardware: hardware.first("hardware", "gpu").text(),
    date: survey.first("date", "timestamp").text(),
    settings: {
      ...engineSettings(profiles, protocol),
      thinking: protocol.get("thinking").text(),
      runtime_patch: entry.get("runtime_patch").value ? true : null,
    },
    status: status === "ok" ? "ok" : "failed",
    reason: status === "ok" ? null : (entry.get("error").text() ?? status),
    params_b: billionsIn(entry.get("parameter_size").text()),
    weights_bytes: weights === null ? null : Math.round(weights * GIB),
    notes: joinNotes(
      profiles.length > 1 && `The file has ${profiles.length} ${engine} profiles and does not say which one this is.`,
      thought && "The model reasoned before it answered, and its speeds count those tokens.",
    ),
    warnings: warningsOf(entry, protocol),
    points: pointsOf(entry, protocol),
  };
}

function isSurveyed(entry: Field): boolean {
  const summarised = entry.first("decode_tps", "input_tps_wall").has("median");
  const marks = ["trial_count", "decode_measurement", "manifest_digest", "end_to_end_tps"];
  return entry.has("model") && marks.filter((key) => entry.has(key)).length >= (summarised ? 1 : 3);
}

/** Many models on one machine under one protocol: `hardware`, `protocol` and `models[]`. */
export const modelSurvey: Format = {
  id: "model-survey",
  records: {
    recognise: (record) => (record.get("models").items().some(isSurveyed) ? 4 : 0),
    read: (records) =>
      records.flatMap((survey) =>
        survey
          .get("models")
          .items()
          .filter((entry) => entry.keys().length > 0)
          .map((entry) => runOf(entry, survey)),
      ),
  },
};
