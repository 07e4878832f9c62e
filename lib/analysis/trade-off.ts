import type { CurvePoint, Series } from "../boards/curve";
import { paretoFrontier } from "./pareto";

export interface TradeOffPoint {
  series: string;
  concurrency: number;
  x: number;
  y: number;
}

export type TradeOffAxis = "decode_tps" | "ttft_s";

/** A series' levels as throughput against another metric. Per device, a series that states no count has none. */
export function tradeOffPoints(
  series: Series,
  against: TradeOffAxis,
  perDevice: boolean,
): (TradeOffPoint & { point: CurvePoint })[] {
  const devices = perDevice ? series.device_count : 1;
  return series.points.flatMap((point) => {
    const [throughput, other] = [point.figures.output_tps, point.figures[against]];
    if (!devices || !throughput?.rankable || !other?.rankable) return [];
    return [{ series: series.series, concurrency: point.x, x: other.value, y: throughput.value / devices, point }];
  });
}

/** A throughput that leaves out prompt time reads higher, so it joins the frontier only among its own kind. */
export function frontierOf(series: Series[], against: TradeOffAxis, perDevice: boolean): TradeOffPoint[] {
  const whole = series.filter(({ output_target }) => output_target === null);
  const points = (whole.length > 0 ? whole : series).flatMap((one) => tradeOffPoints(one, against, perDevice));
  return paretoFrontier(points, against === "ttft_s" ? "lower" : "higher").map(({ point: _, ...rest }) => rest);
}
