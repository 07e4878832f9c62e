import type { Basis, MetricId } from "@/lib/metrics/metrics";
import type { DraftMeasurement, DraftPoint, DraftRun, DraftSettings } from "../../draft";
import type { Field } from "../../field";
import { settingsFromFlags } from "../../identify/flags";
import type { Format } from "../format";
import { measure, measureStats } from "../measure";
import { joinNotes, perRequest } from "./sections";

const CLIENT = { basis: "client" } as const;
const ENGINE_KEY = /^(vllm|sglang|ollama|llama[._]?cpp|tensorrt_llm|trtllm|tgi)$/i;

function medianOf(metric: MetricId, row: Field, name: string, basis: Basis): DraftMeasurement | null {
  const range = row.get(`${name}_range`);
  const n = row.first("n", "requests");
  return measureStats(metric, { p50: row.get(`${name}_median`), min: range.get(0), max: range.get(1), n }, { basis });
}

function byInputPoint(row: Field, outputTokens: number | null): DraftPoint {
  const requested = row.get("target").number();
  return {
    concurrency: 1,
    input_tokens: row.get("actual_prompt_tokens_median").number() ?? requested,
    output_tokens: outputTokens,
    cached_tokens: perRequest(row.get("prefix_cache_hits_total"), row.get("n").number() ?? 1),
    measurements: [
      medianOf("decode_tps", row, "decode_tps", "client"),
      medianOf("ttft_s", row, "ttft_s", "client"),
      medianOf("prefill_tps", row, "server_prefill_tps", "engine"),
      medianOf("prefill_tps", row, "client_prefill_est_tps", "client"),
      medianOf("e2e_tps", row, "overall_tps", "client"),
    ],
  };
}

/** `aggregate_prompt_tps` is left unread: its clock includes decoding, so it is no prefill speed. */
function concurrencyPoint(row: Field, outputTokens: number | null): DraftPoint {
  const concurrency = row.get("concurrency").number();
  const requests = row.get("requests").number() ?? concurrency;
  return {
    concurrency,
    many_streams: true,
    input_tokens: perRequest(row.get("total_prompt_tokens"), requests),
    output_tokens: perRequest(row.get("total_completion_tokens"), requests) ?? outputTokens,
    measurements: [
      measure("output_tps", row.get("aggregate_output_tps"), CLIENT),
      medianOf("decode_tps", row, "per_stream_decode_tps", "client"),
      medianOf("ttft_s", row, "per_stream_ttft_s", "client"),
    ],
  };
}

function directPoints(report: Field): DraftPoint[] {
  const [server, cold, direct] = [report.get("server"), report.get("cold_start"), report.get("direct_localhost")];
  const outputTokens = Number(/\bmin_tokens ?= ?(\d+)/.exec(direct.get("method").text() ?? "")?.[1]) || null;
  const ofServer = [
    measure("kv_usable_tokens", server.get("kv_cache_tokens"), { basis: "engine" }),
    measure("load_s", server.get("model_load_s")),
  ];
  const firstRequest: DraftPoint = {
    phase: "cold",
    input_tokens: cold.get("prompt_tokens").number(),
    measurements: [
      measure("decode_tps", cold.get("decode_tps"), CLIENT),
      measure("ttft_s", cold.get("ttft_s"), CLIENT),
      measure("prefill_tps", cold.get("server_prefill_tps"), { basis: "engine" }),
    ],
  };
  const rows = (key: string): Field[] => direct.get(key).items();
  return [
    rows("by_input").map((row) => byInputPoint(row, outputTokens)),
    rows("concurrency").map((row) => concurrencyPoint(row, outputTokens)),
    [firstRequest, { measurements: ofServer }],
  ].flat();
}

/** The reasoning is over before the first visible token, so what follows gives no decode speed. */
function thinkingPoint(section: Field): DraftPoint {
  const hidden = section.get("completion_tokens_details", "reasoning_tokens").number();
  const note = hidden ? `Includes ${hidden} hidden reasoning tokens.` : null;
  return {
    input_tokens: section.get("prompt_tokens").number(),
    output_tokens: section.get("completion_tokens").number(),
    measurements: [
      measure("ttft_s", section.get("ttft_s"), { ...CLIENT, note }),
      measure("e2e_s", section.get("total_s"), CLIENT),
    ],
  };
}

/** This harness calls a cache miss on a running server "cold", which here is warm. */
function harnessPoint(row: Field): DraftPoint {
  const summary = (metric: MetricId, key: string, unit: string): DraftMeasurement | null => {
    const stat = (name: string): Field => row.get(key, name);
    const stats = { p50: stat("median"), p95: stat("p95"), min: stat("min"), max: stat("max"), n: stat("count") };
    return measureStats(metric, stats, { ...CLIENT, unit });
  };
  const requested = row.get("requested_input").number();
  const inputTokens = row.get("actual_input_median").number() ?? requested;
  return {
    concurrency: 1,
    input_tokens: inputTokens,
    output_tokens: row.get("output_median").number(),
    cached_tokens: row.get("cache_state").text() === "hit" ? inputTokens : null,
    completed: row.get("measured_runs").number(),
    measurements: [
      summary("decode_tps", "decode_tps", "tok/s"),
      summary("ttft_s", "ttft_ms", "ms"),
      summary("e2e_s", "e2e_ms", "ms"),
    ],
  };
}

/** The flags are a list with commas, where `TP2` and remarks such as "no MTP" stand among the real ones. */
function serverSettings(flags: string): DraftSettings {
  const remarks = flags.split(", ").filter((part) => part !== "" && !/(^|\s)-/.test(part));
  const parallel = remarks.find((remark) => /^TP ?\d+$/i.test(remark));
  return {
    tensor_parallel_size: parallel?.replace(/\D/g, ""),
    ...settingsFromFlags(flags),
    other_flags: remarks.filter((remark) => remark !== parallel).join(", "),
  };
}

/** Reads "125B core / 6B active + 4B draft". All parts count, since the size on disk covers them all. */
function parametersIn(text: string): Pick<DraftRun, "params_b" | "active_params_b"> {
  const parts = [...text.slice(0, 200).matchAll(/(\d+(?:\.\d+)?) ?B\b( active)?/gi)];
  const sizes = (active: boolean): number[] =>
    parts.filter((part) => Boolean(part[2]) === active).map((part) => Number(part[1]));
  const [first = null, ...others] = sizes(false);
  const total = text.includes("+") ? others.reduce((sum, size) => sum + size, first ?? 0) : first;
  return { params_b: total, active_params_b: sizes(true)[0] };
}

function runsOf(report: Field): DraftRun[] {
  const [hardware, model, server] = [report.get("hardware"), report.get("model"), report.get("server")];
  const engine = server.children().find((field) => ENGINE_KEY.test(field.key));
  const quantisation = model.get("quantization").text();
  const diskGb = model.get("disk_gb").number();
  const settings = serverSettings(server.get("flags").text() ?? "");
  const method = report.get("direct_localhost", "method").text();
  const setup = {
    model: model.first("repo", "name").text() ?? model.text(),
    // Usually a sentence about several formats, where the repository's name has the one that counts.
    quant: quantisation?.includes(" ") ? null : quantisation,
    engine: engine?.key ?? server.get("engine").text(),
    engine_version: engine?.text() ?? server.get("version").text(),
    host: hardware.first("host", "hostname").text(),
    hardware: hardware.get("gpu").text(),
    device_count: hardware.get("gpu_count").number(),
    date: report.first("date", "timestamp").text(),
    weights_bytes: diskGb === null ? null : Math.round(diskGb * 1e9),
    ...parametersIn(model.get("params").text() ?? ""),
  };
  const [thinking, harness] = [report.get("thinking_mode"), report.get("term_llm")];
  const runs: DraftRun[] = [
    {
      ...setup,
      at: report.at,
      settings: { ...settings, thinking: /\benable_thinking ?= ?(true|false)/i.exec(method ?? "")?.[1] },
      notes: joinNotes(method, quantisation && `Quantisation: ${quantisation}`),
      points: directPoints(report),
    },
    { ...setup, at: thinking.at, settings: { ...settings, thinking: true }, points: [thinkingPoint(thinking)] },
    {
      ...setup,
      at: harness.at,
      settings: { ...settings, harness: harness.key },
      notes: "Timed through a second harness, whose own overhead is part of every latency.",
      points: harness.children().flatMap((suite) => suite.get("aggregates").items().map(harnessPoint)),
    },
  ];
  return runs.filter((run) => run.points.some((point) => point.measurements.some(Boolean)));
}

function recognise(record: Field): number {
  const direct = record.get("direct_localhost");
  const found = [
    direct.get("by_input", 0).has("decode_tps_median"),
    direct.get("concurrency", 0).has("aggregate_output_tps"),
    record
      .get("term_llm")
      .children()
      .some((suite) => suite.has("aggregates")),
  ].filter(Boolean).length;
  return found > 0 ? 3 + found : 0;
}

/** One server measured by prompt length and by concurrency: `hardware`, `server`, `direct_localhost` and `term_llm`. */
export const servingReport: Format = {
  id: "serving-report",
  records: { recognise, read: (records) => records.flatMap(runsOf) },
};
