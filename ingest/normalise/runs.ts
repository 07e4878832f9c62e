import type { Corrections, Hints } from "@/lib/hints";
import { LIMITS } from "@/lib/limits";
import type { Measurement, Run, Warning } from "@/lib/reading";
import type { Finding } from "../dispatch";
import type { DraftRun } from "../draft";
import { redact, redactPlace } from "../identify/redact";
import { LimitError } from "../read-error";
import { readDates, writtenDate } from "./file-dates";
import { publicSource } from "./measurement";
import { normalisePoint } from "./point";
import { nameSetup, namingRules, type SetupNames } from "./setup";

export function publicWarning(warning: Warning): Warning {
  return { ...warning, message: redactPlace(warning.message), source: warning.source && publicSource(warning.source) };
}

function positive(value: number | null | undefined): number | null {
  return typeof value === "number" && value > 0 && Number.isFinite(value) ? value : null;
}

/** For each finding and group without a model, the key of its unnamed model. */
function unnamedModelKeys(findings: Finding[]): (finding: Finding, draft: DraftRun) => string {
  const indexOf = new Map(findings.map((finding, index) => [finding, index]));
  const groupOf = (finding: Finding, draft: DraftRun): string => `${indexOf.get(finding)}:${draft.group ?? ""}`;
  const fileOf = (finding: Finding): string => `${finding.format}\n${finding.member}`;
  const groups = new Map<string, Set<string>>();
  for (const finding of findings) {
    const found = groups.get(fileOf(finding)) ?? new Set();
    groups.set(fileOf(finding), found);
    for (const draft of finding.drafts) if (!draft.model) found.add(groupOf(finding, draft));
  }
  return (finding, draft) =>
    groups.get(fileOf(finding))?.size === 1
      ? `format:${finding.format}`
      : `block:${redactPlace(groupOf(finding, draft))}`;
}

function addDraft(run: Run, draft: DraftRun): number {
  const zeros: Measurement[] = [];
  let measurements = 0;
  for (const draftPoint of draft.points) {
    const point = normalisePoint(draftPoint, zeros);
    if (point.measurements.length > 0 || point.failed) run.points.push(point);
    for (const { basis } of point.measurements) if (basis !== "derived") measurements += 1;
  }
  const warnings = (draft.warnings ?? []).map(publicWarning);
  if (zeros[0]) {
    warnings.push({
      code: "zero-figure",
      message: "Figures of zero or less stand for no result and were left out.",
      source: zeros[0].source,
    });
  }
  for (const warning of warnings) {
    if (!run.warnings.some(({ message }) => message === warning.message)) run.warnings.push(warning);
  }
  const notes = draft.notes ? redact(draft.notes.trim()) : "";
  if (notes && !run.notes?.includes(notes)) run.notes = run.notes ? `${run.notes}\n${notes}`.slice(0, 4000) : notes;
  run.params_b ??= positive(draft.params_b);
  run.active_params_b ??= positive(draft.active_params_b);
  run.weights_bytes ??= positive(draft.weights_bytes);
  return measurements;
}

function failIfOnlyZeros(run: Run): void {
  if (run.status === "ok" && run.points.length === 0 && run.warnings.some(({ code }) => code === "zero-figure")) {
    run.status = "failed";
    run.reason = "Every figure is zero";
  }
}

/** Names, converts and merges the drafts of one file. Problems with its dates are added to `warnings`. */
export function normaliseRuns(findings: Finding[], hints: Hints, corrections: Corrections, warnings: Warning[]): Run[] {
  const drafts = findings.flatMap((finding) => finding.drafts);
  const rules = namingRules(drafts, hints, corrections);
  const dates = readDates(drafts, corrections.date ? [] : warnings);
  const unnamedKey = unnamedModelKeys(findings);
  const named = new Map<string, SetupNames>();
  const runs = new Map<string, Run>();
  let measurements = 0;
  findings.forEach((finding, index) => {
    for (const draft of finding.drafts) {
      const { model, model_name, digest, quant, engine, engine_version, host, hardware, device_count, settings } =
        draft;
      const written = JSON.stringify([
        model,
        model_name,
        digest,
        quant,
        engine,
        engine_version,
        host,
        hardware,
        device_count,
        settings,
      ]);
      const names = named.get(written) ?? nameSetup(draft, rules);
      named.set(written, names);
      const date = dates.get(writtenDate(draft)) ?? null;
      const status = draft.status ?? "ok";
      // Keyed on what the file says, so that a hint or a correction never changes which runs there are.
      const key = [index, draft.group, written, date?.slice(0, 10), status, draft.reason].join("\n");
      const run: Run = runs.get(key) ?? {
        at: redactPlace(draft.at),
        ...names,
        unnamed_model: names.model === null ? unnamedKey(finding, draft) : null,
        status,
        reason: draft.reason ? redact(draft.reason, 500) : null,
        notes: null,
        date: corrections.date ? `${corrections.date}T00:00:00` : date,
        params_b: null,
        active_params_b: null,
        weights_bytes: null,
        warnings: [],
        points: [],
      };
      runs.set(key, run);
      measurements += addDraft(run, draft);
      if (measurements > LIMITS.measurements_per_file) {
        throw new LimitError(
          `The file holds more than ${LIMITS.measurements_per_file.toLocaleString("en")} measurements. Split it`,
          draft.at,
        );
      }
    }
  });
  runs.forEach(failIfOnlyZeros);
  return [...runs.values()];
}
