import { type FileSummary, type Preview, previewSchema } from "@/lib/api/uploads";
import { pointLabel } from "@/lib/present/details";
import { type Hints, NAME_KEYS, type NameKey } from "@/lib/results/hints";
import type { Reading, Run } from "@/lib/results/reading";
import { countGuesses, countMeasurements, warningsOf } from "@/lib/results/reading-summary";

const MAX_RUNS = 30;
const MAX_FIGURES = 60;

export function summarise(id: string, name: string, reading: Reading): FileSummary {
  const { formats, runs, questions } = reading;
  return {
    id,
    name,
    formats,
    runs: runs.length,
    measurements: countMeasurements(reading),
    guesses: countGuesses(reading),
    warnings: warningsOf(reading),
    questions,
  };
}

function firstFigures(runs: Run[]): Preview["figures"] {
  const figures: Preview["figures"] = [];
  for (const { model, points } of runs) {
    for (const point of points) {
      if (figures.length >= MAX_FIGURES) return figures;
      const workload = pointLabel(point);
      figures.push(...point.measurements.map((measurement) => ({ ...measurement, model, workload })));
    }
  }
  return figures;
}

export function previewOf({ runs, unread, mapping, fields }: Reading, hints: Hints): Preview {
  // What the user says outranks a sidecar and the path, so a name from those is still a gap.
  const isOpen = (run: Run, gap: NameKey): boolean =>
    run[gap] === null || (run.origins?.[gap]?.from ?? "correction") !== "correction";
  const lacks = (gap: NameKey): boolean =>
    runs.some((run) => isOpen(run, gap)) ||
    (gap === "model" && runs.length > 0 && runs.every(({ model_described }) => model_described));
  return {
    gaps: NAME_KEYS.filter((gap) => hints[gap] || runs.length === 0 || lacks(gap)),
    // Parsing leaves out the points.
    runs: previewSchema.shape.runs.parse(runs.slice(0, MAX_RUNS)),
    figures: firstFigures(runs),
    unread,
    mapping,
    fields,
  };
}
