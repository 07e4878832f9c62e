import type { Warning } from "@/lib/results/reading";
import type { DraftPoint, DraftRun } from "../draft";
import type { Field } from "../field";
import { fieldsOf, type Wrapped } from "./find-wrapped";
import { meaningOf, workloadOf } from "./wrapper-fields";

/** A record's place, with the finished draft; null where the script saved no record. */
export interface Attempt extends Wrapped {
  draft: DraftRun | null;
}

const ERROR_KEY = /^(error|err|exception|reason|failure)(_?(message|msg|reason))?$/i;

function setupOf({ model, quant, engine, host, hardware, device_count, settings }: DraftRun): string {
  return JSON.stringify([model, quant, engine, host, hardware, device_count, settings]);
}

/** The wrappers' fields that tell setups apart, and those that tell workloads apart. */
function tellingFields(attempts: Attempt[], echoes: Set<string>): { setup: Set<string>; workload: Set<string> } {
  const [setup, workload, figures] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const attempt of attempts) {
    if (!attempt.draft) continue;
    for (const field of fieldsOf(attempt)) {
      const meaning = meaningOf(field, attempt.draft);
      if (echoes.has(field.pattern)) {
        const isLength = typeof field.value === "string" || workloadOf(attempt.draft).includes(field.value);
        (isLength ? workload : figures).add(field.pattern);
      } else if (meaning.kind === "concurrency" || meaning.kind === "workload") workload.add(field.pattern);
      else if (meaning.kind === "setting" || (meaning.kind === "name" && !/date|notes/.test(meaning.name)))
        setup.add(field.pattern);
    }
  }
  return { setup, workload: new Set([...workload].filter((pattern) => !figures.has(pattern))) };
}

/** Finds a draft whose wrappers have the same values in these fields, if all such drafts agree in `aspect`. */
function lookUp(
  attempts: Attempt[],
  patterns: Set<string>,
  aspect: (draft: DraftRun) => string,
): (attempt: Attempt) => DraftRun | null {
  const keyOf = (attempt: Attempt): string =>
    JSON.stringify(fieldsOf(attempt).flatMap(({ pattern, value }) => (patterns.has(pattern) ? [pattern, value] : [])));
  const known = new Map<string, DraftRun | null>();
  for (const attempt of attempts) {
    if (!attempt.draft) continue;
    const key = keyOf(attempt);
    const first = known.get(key);
    if (first === undefined) known.set(key, attempt.draft);
    else if (first && aspect(first) !== aspect(attempt.draft)) known.set(key, null);
  }
  return (attempt) => known.get(keyOf(attempt)) ?? null;
}

function withoutFigures({
  concurrency,
  input_tokens,
  output_tokens,
  depth_tokens,
  request_rate,
}: DraftPoint): DraftPoint {
  return { concurrency, input_tokens, output_tokens, depth_tokens, request_rate, measurements: [] };
}

function isDate(field: Field, draft: DraftRun): boolean {
  const meaning = meaningOf(field, draft);
  return meaning.kind === "name" && meaning.name === "date";
}

/**
 * A wrapper without its record is a test that failed. Its setup and workload are those of the records with like
 * wrappers, so it never makes a setup of its own. Where no record tells them, it is only counted.
 */
export function failedRuns(attempts: Attempt[], echoes: Set<string>, warn: (warning: Warning) => void): DraftRun[] {
  if (attempts.every(({ draft }) => draft)) return [];
  const fields = tellingFields(attempts, echoes);
  const likeSetup = lookUp(attempts, fields.setup, setupOf);
  const likeWorkload = lookUp(attempts, fields.workload, (draft) => workloadOf(draft).join());
  const versions = new Set(attempts.flatMap(({ draft }) => (draft ? [draft.engine_version] : [])));
  const runs: DraftRun[] = [];
  const unplaced: Field[] = [];
  let previous = attempts.find(({ draft }) => draft)?.draft;
  for (const attempt of attempts) {
    previous = attempt.draft ?? previous;
    if (attempt.draft) continue;
    const [setup, workload, own] = [likeSetup(attempt), likeWorkload(attempt), fieldsOf(attempt)];
    if (!setup || !workload) {
      unplaced.push(attempt.record);
      continue;
    }
    runs.push({
      ...setup,
      at: attempt.record.at,
      // The record that names the setup may be of a later day and build.
      date: own.find((field) => isDate(field, setup))?.text() ?? previous?.date,
      engine_version: versions.size === 1 ? setup.engine_version : null,
      status: "failed",
      reason: own.find(({ key }) => ERROR_KEY.test(key))?.text() ?? "The script saved no result for this test.",
      notes: null,
      warnings: [],
      points: workload.points.map(withoutFigures),
    });
  }
  const [first] = unplaced;
  if (first) {
    const tests = unplaced.length === 1 ? "A test has" : `${unplaced.length} tests have`;
    const message = `${tests} no result. The file does not tell the setup and workload, so no failed run was stored.`;
    warn({ code: "no-record", message, source: first.source() });
  }
  return runs;
}
