import { METRIC_IDS, type MetricId } from "@/lib/metrics/metrics";
import type { Source, Warning } from "@/lib/results/reading";
import type { DraftRun } from "../draft";
import { foldKey } from "../field";

// How files say that a result was worked out rather than measured.

const MARK =
  "project(?:ed|ion)|estimated?|simulat(?:ed|ion)|(?:inter|extra)polat(?:ed|ion)|synthetic|theoretical|predicted|modell?ed|hypothetical|unmeasured|not (?:yet )?measured";
const OPENS_WITH_MARK = new RegExp(`^(?:\\w+ )?(?:${MARK}|est)(?: |$)`);
const NOTE_OF_MARK = new RegExp(`^(?:${MARK})(?: from | by | only\\b| ?$| ?[;,.(])`, "i");
const MARK_IN_CELL = new RegExp(
  `(?: ?[([](?:${MARK}|est|proj|extrap|interp|sim)\\.?[)\\]]|(?<=\\d) (?:${MARK}|est\\.?))$`,
  "i",
);
/** Made-up prompts and estimated counts still give a measured speed. */
const OF_THE_WORKLOAD =
  /prompt|dataset|workload|corpus|traffic|request|token(?!s?.?(?:per|\/|s\b))|usage|count|length|input/i;
const OF_SOMETHING_ELSE = /power|energy|memory|vram|cost|price|bandwidth|quality|accuracy/i;
const ORIGIN_KEY =
  /^(?:(?:result|run|row|record|entry|value|measurement|data(?=_(?:status|origin|source|quality)))_)?(?:status|source|type|kind|origin|provenance|basis|method|evidence(?:_type)?|quality|measurement)$/;
const NOTE_KEY = /^(?:notes?|comments?|remarks?)$/;
const FLAG_KEY = new RegExp(`^(?:is_)?(?:(${MARK.replaceAll(" ", "_")}|mock(?:ed)?|dry_run)|measured|anchor)$`);
const MAX_MARK_LENGTH = 300;

/** What follows from a metric is no better measured than it. */
const DERIVED: Partial<Record<string, MetricId>> = {
  tpot_s: "decode_tps",
  output_tps: "decode_tps",
  e2e_tps: "output_tps",
};

export const NOT_MEASURED = "not-measured";

export function mayHoldOrigin(key: string): boolean {
  const name = foldKey(key);
  return ORIGIN_KEY.test(name) || FLAG_KEY.test(name) || NOTE_KEY.test(name);
}

/** What a field says about how its record's figures came about; null if it says nothing. `parent` is the key above it. */
export function originStated(key: string, value: unknown, parent = ""): "measured" | "not measured" | null {
  if (value === null || typeof value === "object" || OF_THE_WORKLOAD.test(parent) || OF_SOMETHING_ELSE.test(parent))
    return null;
  const [name, text] = [foldKey(key), String(value).slice(0, MAX_MARK_LENGTH).trim().toLowerCase()];
  // Among a test's options, and of its data, "synthetic" describes the prompts.
  const isOfInput = /^data_source$/.test(name) || /^data$|config|args|option|param|setting/i.test(parent);
  if (isOfInput && `${name} ${text}`.includes("synthetic")) return null;
  const flag = FLAG_KEY.exec(name);
  if (flag) {
    if (!/^(true|yes|y|1|false|no|n|0)$/.test(text)) return null;
    return /^[ty1]/.test(text) === Boolean(flag[1]) ? "not measured" : "measured";
  }
  const [clause = ""] = text.replace(/[_-]/g, " ").split(/[;,.(]/);
  if (
    OF_THE_WORKLOAD.test(clause.split(/ from | by /)[0] ?? "") ||
    /synthetic (data|load|bench|test|text)/.test(clause)
  )
    return null;
  if (NOTE_KEY.test(name)) return NOTE_OF_MARK.test(text) && !text.startsWith("synthetic") ? "not measured" : null;
  if (!ORIGIN_KEY.test(name)) return null;
  if (/^measured\b/.test(clause)) return "measured";
  return OPENS_WITH_MARK.test(clause.trim()) && !/^(not|non|no) (?!yet|measured)/.test(clause) ? "not measured" : null;
}

/** A cell without its mark, as `131` of `131 (est.)`; null if it has none. */
export function withoutMark(cell: unknown): string | null {
  if (typeof cell !== "string" || cell.length > MAX_MARK_LENGTH || !/[a-z.)\]]/i.test(cell.slice(-1))) return null;
  const at = cell.search(MARK_IN_CELL);
  return at > 0 ? cell.slice(0, at) : null;
}

/** `metrics` are those marked; left out, all are. */
export function notMeasured(source: Source, metrics?: string[]): Warning {
  const concerned = metrics
    ? [...new Set(metrics.flatMap((metric) => [metric, DERIVED[metric] ?? metric]))]
    : METRIC_IDS;
  const what = metrics ? "a figure" : "this result";
  return {
    code: NOT_MEASURED,
    message: `The file marks ${what} as not measured${metrics ? `: ${metrics.join(", ")}` : ""}.`,
    source: { ...source, written: source.written.slice(0, 80) },
    metrics: concerned,
  };
}

/** A run's warnings hold for all its points, so a marked draft must not merge with the measured ones of its setup. */
export function withNotMeasured(draft: DraftRun, warning: Warning | null): DraftRun {
  if (!warning) return draft;
  const group = `${draft.group ?? ""} ${NOT_MEASURED} ${warning.metrics === METRIC_IDS ? "" : warning.metrics}`.trim();
  return { ...draft, group, warnings: [...(draft.warnings ?? []), warning] };
}
