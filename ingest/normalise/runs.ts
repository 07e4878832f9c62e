import type { Point, Run, Warning } from "@/lib/results/reading";
import type { DraftRun, Finding } from "../draft";
import { identifyOffset } from "../identify/dates";
import { redact, redactMessage, redactPlace } from "../identify/redact";
import { isOverLimit, statedAt, tooManyMeasurements } from "../measurement-limit";
import { readDates, writtenDate } from "./file-dates";
import { publicSource } from "./measurement";
import { type LeftOut, normalisePoint } from "./point";
import { gatherScores, settleScales } from "./scores";
import { SetupNamer, type SetupNames } from "./setup";
import { withZerosAsFailures } from "./zero-figures";

const MAX_WARNINGS_A_RUN = 100;
const MAX_RUN_MS = 3_600_000;

export function publicWarning(warning: Warning): Warning {
  return {
    ...warning,
    message: redactMessage(warning.message),
    source: warning.source && publicSource(warning.source),
  };
}

function positive(value: number | null | undefined): number | null {
  return typeof value === "number" && value > 0 && Number.isFinite(value) ? value : null;
}

/** For each finding and group without a model, the key of its unnamed model. */
function unnamedModelKeys(findings: Finding[], namer: SetupNamer): (finding: Finding, draft: DraftRun) => string {
  const indexOf = new Map(findings.map((finding, index) => [finding, index]));
  // Two files called `model.gguf` are two models. Their paths are private, so they are numbered.
  const paths = new Map<string, number>();
  const groupOf = (finding: Finding, { group, model }: DraftRun): string => {
    if (model && !paths.has(model)) paths.set(model, paths.size + 1);
    return `${indexOf.get(finding)}:${group ?? ""}${model ? `#${paths.get(model)}` : ""}`;
  };
  const fileOf = (finding: Finding): string => `${finding.format}\n${finding.member}`;
  const groups = new Map<string, Set<string>>();
  for (const finding of findings) {
    const found = groups.get(fileOf(finding)) ?? new Set();
    groups.set(fileOf(finding), found);
    for (const draft of finding.drafts) if (!namer.namesModel(draft)) found.add(groupOf(finding, draft));
  }
  return (finding, draft) =>
    groups.get(fileOf(finding))?.size === 1
      ? `format:${finding.format}`
      : `block:${redactPlace(groupOf(finding, draft))}`;
}

/** `zeroed` collects the points at a stated load whose speeds were all zero. */
function addDraft(run: Run, draft: DraftRun, zeroed: Map<Run, Point[]>): number {
  const leftOut: LeftOut = { zeros: [], unstreamed: [] };
  const { zeros, unstreamed } = leftOut;
  let measurements = 0;
  // The draft is emptied, so that a large file is not in memory twice.
  for (const draftPoint of draft.points.splice(0)) {
    const earlierZeros = zeros.length;
    const point = normalisePoint(draftPoint, leftOut);
    const isStatedLoad = point.concurrency !== null && !point.concurrency_assumed;
    if (
      point.measurements.length > 0 ||
      point.failed ||
      (run.status === "failed" && (isStatedLoad || point.input_tokens))
    )
      run.points.push(point);
    else if (isStatedLoad && zeros.slice(earlierZeros).some(({ unit }) => unit === "tok/s"))
      (zeroed.get(run) ?? zeroed.set(run, []).get(run))?.push(point);
    measurements += statedAt(point);
  }
  const warnings = (draft.warnings ?? []).map(publicWarning);
  if (zeros[0]) {
    warnings.push({
      code: "zero-figure",
      message: "Figures of zero or less stand for no result and were left out.",
      source: zeros[0].source,
    });
  }
  if (unstreamed[0]) {
    warnings.push({
      code: "not-streamed",
      message: "The replies were not streamed, so the time to the first token and the speed after it were left out.",
      source: unstreamed[0].source,
    });
  }
  for (const warning of warnings) {
    if (run.warnings.length >= MAX_WARNINGS_A_RUN) break;
    if (!run.warnings.some(({ message }) => message === warning.message)) run.warnings.push(warning);
  }
  const notes = draft.notes ? redact(draft.notes.trim()) : "";
  if (notes && !run.notes?.includes(notes)) run.notes = run.notes ? `${run.notes}\n${notes}`.slice(0, 4000) : notes;
  run.params_b ??= positive(draft.params_b);
  run.active_params_b ??= positive(draft.active_params_b);
  run.weights_bytes ??= positive(draft.weights_bytes);
  return measurements;
}

/** Everything that a draft says about its setup. */
function writtenSetup(draft: DraftRun): string {
  const { model, model_name, digest, quant, engine, engine_version, host, hardware, device_count, settings } = draft;
  const described = draft.model_described === true;
  return JSON.stringify([
    model,
    model_name,
    described,
    digest,
    quant,
    engine,
    engine_version,
    host,
    hardware,
    device_count,
    settings,
  ]);
}

/** Spells out each field, since spreading `names` makes a slow object, and a file may hold 500,000 runs. */
function emptyRun(draft: DraftRun, names: SetupNames, date: string | null): Run {
  return {
    at: redactPlace(draft.at),
    model: names.model,
    model_name: names.model_name,
    model_described: names.model_described,
    quant: names.quant,
    engine: names.engine,
    engine_version: names.engine_version,
    host: names.host,
    hardware: names.hardware,
    device_count: names.device_count,
    settings: names.settings,
    unnamed_model: null,
    status: draft.status ?? "ok",
    reason: draft.reason ? redact(draft.reason, 500) : null,
    notes: null,
    date,
    utc_offset: date && identifyOffset(draft.utc_offset ?? writtenDate(draft)),
    superseded: draft.superseded === true,
    first_uploaded_at: draft.first_uploaded_at ?? undefined,
    publisher: names.publisher,
    origins: null,
    params_b: null,
    active_params_b: null,
    weights_bytes: null,
    warnings: [],
    points: [],
  };
}

/** A run has one time, by which sittings are told apart, so it must not stand for much more. */
function isSameRun(began: string | null, date: string | null): boolean {
  return began === date || Math.abs(Date.parse(`${date}Z`) - Date.parse(`${began}Z`)) <= MAX_RUN_MS;
}

/** Names, converts and merges the drafts of one file. Problems with its dates are added to `warnings`. */
export function normaliseRuns(findings: Finding[], warnings: Warning[]): Run[] {
  const drafts = findings.flatMap((finding) => finding.drafts);
  settleScales(drafts);
  const namer = new SetupNamer(drafts);
  const dates = readDates(drafts, warnings);
  const unnamedKey = unnamedModelKeys(findings, namer);
  const runs: Run[] = [];
  const open = new Map<string, Run>();
  const zeroed = new Map<Run, Point[]>();
  let measurements = 0;
  findings.forEach((finding, index) => {
    for (const draft of finding.drafts) {
      const date = dates.get(writtenDate(draft)) ?? null;
      const key = [
        index,
        draft.group,
        writtenSetup(draft),
        date?.slice(0, 10),
        draft.status ?? "ok",
        draft.reason,
        draft.superseded,
        draft.first_uploaded_at,
      ].join("\n");
      let run = open.get(key);
      if (!run || !isSameRun(run.date, date)) {
        run = emptyRun(draft, namer.name(draft), date);
        if (run.model === null) run.unnamed_model = unnamedKey(finding, draft);
        open.set(key, run);
        runs.push(run);
      }
      measurements += addDraft(run, draft, zeroed);
      if (isOverLimit(measurements))
        throw tooManyMeasurements(run.points.at(-1)?.measurements[0]?.source.at ?? draft.at);
    }
  });
  runs.forEach(gatherScores);
  return runs.flatMap((run) => withZerosAsFailures(run, zeroed.get(run) ?? []));
}
