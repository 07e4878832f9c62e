import type { Rig } from "../analysis/bandwidth-share";
import { findHardware } from "../hardware/find-hardware";
import { parametersInName } from "../setups/model-size";
import { checkRun } from "./checks";
import { guessesIn } from "./guesses";
import type { Reading, Run, Warning } from "./reading";

const MAX_WARNINGS = 50;

export function countMeasurements({ runs }: Reading): number {
  return runs.reduce((sum, run) => run.points.reduce((inRun, point) => inRun + point.measurements.length, sum), 0);
}

export function countGuesses({ runs }: Pick<Reading, "runs">): number {
  return guessesIn(runs).length;
}

/** A run's rig as far as its own file and the shipped catalogue tell. */
function rigOf(run: Run): Rig {
  const named = parametersInName(run.model);
  const hardware = findHardware(run.hardware ?? "");
  return {
    ...run,
    params_b: run.params_b ?? named.params_b,
    active_params_b: run.active_params_b ?? named.active_params_b,
    bandwidth_gbs: hardware?.bandwidth_gbs ?? null,
    memory_gb: hardware?.memory_gb ?? null,
  };
}

/** All that a file's uploader should be told: what its readers noticed and what the checks find, each message once. */
export function warningsOf(reading: Reading): Warning[] {
  const byMessage = new Map(reading.warnings.map((warning) => [warning.message, warning]));
  for (const run of reading.runs) {
    if (byMessage.size >= MAX_WARNINGS) break;
    for (const warning of checkRun(run, rigOf(run)))
      if (!byMessage.has(warning.message)) byMessage.set(warning.message, warning);
  }
  return [...byMessage.values()].slice(0, MAX_WARNINGS);
}
