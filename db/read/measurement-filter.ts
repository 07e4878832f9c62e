import type { MeasurementsQuery } from "@/lib/api/measurements";
import { ruleOf } from "@/lib/boards/board";
import type { Measurement } from "@/lib/results/reading";
import { lengthsOfClasses, rateAt, usersAt } from "@/lib/workload/workload";

/** What narrows a setup's measurements, as values that SQL can bind. Null lets all through. */
export interface MeasurementFilter {
  run: string | null;
  metric: string | null;
  target: string | null;
  concurrency: number | null;
  /** An offered rate; 0 keeps the points that state neither one nor a concurrency. */
  rate: number | null;
  phase: string | null;
  /** A stated context is kept from `shortest` up to, but not including, `longest`. */
  shortest: number | null;
  longest: number | null;
  /** Whether a point that states no context is kept too. */
  unstated: 0 | 1 | null;
}

/** A level names its rate to four digits. */
const SAME_RATE = 5e-4;
const NO_TARGET = "none";

export const POINT_SQL = `(@concurrency IS NULL OR concurrency = @concurrency) AND (@phase IS NULL OR phase = @phase)
  AND (@rate IS NULL OR iif(@rate = 0, ifnull(concurrency, request_rate) IS NULL, abs(request_rate / @rate - 1) < ${SAME_RATE}))
  AND (@unstated IS NULL OR iif(input_tokens IS NULL AND depth_tokens = 0, @unstated,
    ifnull(input_tokens, 0) + depth_tokens >= @shortest AND ifnull(input_tokens, 0) + depth_tokens < @longest))`;

/** With that of `keepsFigure`, for counting without reading. */
export const FILTER_SQL = `(@run IS NULL OR runs.id = @run) AND (@metric IS NULL OR metric = @metric)
  AND (@target IS NULL OR ifnull(target, '${NO_TARGET}') = @target) AND ${POINT_SQL}`;

type Narrowing = Partial<Pick<MeasurementsQuery, "run" | "metric" | "target" | "concurrency" | "phase" | "context">>;

function contextFilter({
  context,
  metric = "decode_tps",
}: Narrowing): Pick<MeasurementFilter, "shortest" | "longest" | "unstated"> {
  if (context === undefined) return { shortest: null, longest: null, unstated: null };
  if (context === "unstated") return { shortest: 0, longest: 0, unstated: 1 };
  const isDefault = context === "default";
  const [shortest, longest] = lengthsOfClasses(isDefault ? ruleOf(metric).classes : [Number(context), Number(context)]);
  return { shortest, longest, unstated: isDefault ? 1 : 0 };
}

export function measurementFilter(query: Narrowing): MeasurementFilter {
  const { run, metric, target, concurrency = "", phase = null } = query;
  return {
    run: run || null,
    metric: metric || null,
    target: target || null,
    concurrency: usersAt(concurrency),
    rate: concurrency === "unstated" ? 0 : rateAt(concurrency),
    phase,
    ...contextFilter(query),
  };
}

export function narrowsPoints({ concurrency, rate, phase, unstated }: MeasurementFilter): boolean {
  return (concurrency ?? rate ?? phase ?? unstated) !== null;
}

export function narrowsFigures({ metric, target }: MeasurementFilter): boolean {
  return (metric ?? target) !== null;
}

export function keepsFigure({ metric, target }: MeasurementFilter, figure: Measurement): boolean {
  return (metric === null || figure.metric === metric) && (target === null || (figure.target ?? NO_TARGET) === target);
}
