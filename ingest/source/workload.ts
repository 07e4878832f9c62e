import type { Origin, Point, Run } from "@/lib/results/reading";
import { centralFigure, deriveFigures } from "../normalise/derive";
import { noteOrigin } from "./naming";

/** A workload that a path or a sidecar gives. `count` is a bare `n32`, which may be the load or the number of requests. */
export type StatedWorkload = Partial<
  Record<"concurrency" | "request_rate" | "input_tokens" | "output_tokens" | "depth_tokens" | "count", number>
>;

const MAX_USERS = 4096;
const MAX_MISMATCH = 1.5;

/** How many streams the point's own figures show, if they do. */
function streamsShown({ measurements }: Point): number | null {
  const sum = centralFigure(measurements, "output_tps");
  const each = centralFigure(measurements, "e2e_tps") ?? centralFigure(measurements, "decode_tps");
  return sum && each && sum.basis !== "derived" ? sum.value / each.value : null;
}

function setLoad(point: Point, concurrency: number | null, request_rate: number | null): void {
  // What was derived for one user does not hold for several.
  const kept = point.measurements.filter(
    ({ basis, metric }) => basis !== "derived" || metric !== "output_tps" || !point.concurrency_assumed,
  );
  Object.assign(point, { concurrency, request_rate, concurrency_assumed: false });
  point.measurements = kept.concat(deriveFigures(kept, concurrency, false));
}

function fillLoad(point: Point, { concurrency, request_rate, count }: StatedWorkload): boolean {
  const shown = streamsShown(point);
  const isShown = (users = 0): boolean =>
    shown !== null && shown <= users * MAX_MISMATCH && users <= shown * MAX_MISMATCH;
  const users = concurrency ?? (isShown(count) ? count : undefined);
  const isContradicted =
    users !== undefined &&
    shown !== null &&
    (shown > users * MAX_MISMATCH || (point.concurrency_assumed && !isShown(users)));
  if ((users === undefined && request_rate === undefined) || isContradicted || (users ?? 0) > MAX_USERS) return false;
  setLoad(point, users ?? null, request_rate ?? null);
  return true;
}

/** Gives a file's points the load and lengths that none of them states. Where some do, the name cannot speak for the rest. */
export function fillWorkload(runs: Run[], workload: StatedWorkload, origin: Origin): void {
  if (Object.keys(workload).length === 0) return;
  const isOpen = (states: (point: Point) => unknown): boolean => !runs.some(({ points }) => points.some(states));
  const lacksLoad = isOpen((point) => (point.concurrency !== null && !point.concurrency_assumed) || point.request_rate);
  const lengths = (["input_tokens", "output_tokens", "depth_tokens"] as const).filter(
    (axis) =>
      workload[axis] &&
      // A prompt that is counted may well include the depth.
      isOpen((point) =>
        axis === "depth_tokens"
          ? point.depth_tokens || (point.input_tokens !== null && !workload.input_tokens)
          : point[axis] !== null,
      ),
  );
  for (const run of runs) {
    for (const point of run.points) {
      for (const axis of lengths) point[axis] = Math.round(workload[axis] ?? 0);
      if ((lacksLoad && fillLoad(point, workload)) || lengths.length > 0) noteOrigin(run, "workload", origin);
    }
  }
}
