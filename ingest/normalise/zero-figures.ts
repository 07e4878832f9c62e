import type { Point, Run } from "@/lib/results/reading";

/**
 * Zeros stand for a failure. A run that has nothing else has failed; in another, the loads at which only zeros came
 * become a failed run of their own, so that capacity and `check` see them.
 */
export function withZerosAsFailures(run: Run, zeroed: Point[]): Run[] {
  if (run.status === "failed") return [run];
  const workloadOf = ({ concurrency, input_tokens, depth_tokens, phase }: Point): string =>
    [concurrency, input_tokens, depth_tokens, phase].join();
  const measured = new Set(zeroed.length > 0 ? run.points.map(workloadOf) : []);
  const points = [...new Map(zeroed.map((point) => [workloadOf(point), point]))].flatMap(([workload, point]) =>
    measured.has(workload) ? [] : [point],
  );
  if (run.points.length === 0 && run.warnings.some(({ code }) => code === "zero-figure"))
    return [{ ...run, status: "failed", reason: "Every figure is zero", points }];
  if (points.length === 0) return [run];
  return [run, { ...run, status: "failed", reason: "Its speeds are zero", notes: null, warnings: [], points }];
}
