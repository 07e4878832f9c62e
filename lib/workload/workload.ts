import type { Point } from "../results/reading";
import { formatShort, formatTokens, plural } from "../text/format";
import { contextAt, type Lengths } from "./lengths";

const SMALLEST_CLASS = 128;
export const PREFERRED_CONTEXT = 1024;
/** A cap on concurrency is the real load once this share of it is in flight. */
const BINDING_CAP_SHARE = 0.7;

/** Input plus depth tokens, or null where the file states neither. */
export function contextOf(point: Pick<Point, "input_tokens" | "depth_tokens">): number | null {
  return point.input_tokens === null && point.depth_tokens === 0
    ? null
    : (point.input_tokens ?? 0) + point.depth_tokens;
}

/** `**` takes several times as long as a shift. */
function powerOfTwo(exponent: number): number {
  return exponent < 31 ? 1 << exponent : 2 ** exponent;
}

/** The nearest power of two on a log scale. */
export function classOf(tokens: number): number;
export function classOf(tokens: number | null): number | null;
export function classOf(tokens: number | null): number | null {
  return tokens === null ? null : powerOfTwo(Math.round(Math.log2(Math.max(tokens, SMALLEST_CLASS))));
}

/** The lengths that fall in a range of classes: from the first, up to but not including the second. */
export function lengthsOfClasses([least, most]: [number, number]): [number, number] {
  return [least <= SMALLEST_CLASS ? 0 : least / Math.SQRT2, most * Math.SQRT2];
}

/** Orders classes by their nearness to 1k. A tie goes to the larger, and an unstated length comes last. */
export function distanceFromPreferred(lengthClass: number | null): number {
  if (lengthClass === null) return 1000;
  const steps = Math.log2(lengthClass / PREFERRED_CONTEXT);
  return Math.abs(steps) + (steps < 0 ? 0.5 : 0);
}

/** Requests in flight, by Little's law. */
function inFlight({ measurements }: Point): number {
  const figure = (metric: string): number => measurements.find((found) => found.metric === metric)?.value ?? 0;
  return figure("request_rps") * figure("e2e_s") || figure("output_tps") * figure("tpot_s");
}

/** A point's load as boards and URLs name it: "8" users, "rate-4" requests offered per second, or "unstated". */
export function levelOf(point: Point): string {
  const { concurrency, request_rate } = point;
  const capBinds =
    concurrency !== null &&
    (request_rate === null || concurrency === 1 || inFlight(point) >= concurrency * BINDING_CAP_SHARE);
  if (capBinds) return String(concurrency);
  return request_rate === null ? "unstated" : `rate-${Number(request_rate.toPrecision(4))}`;
}

export function usersAt(level: string): number | null {
  return /^\d+$/.test(level) ? Number(level) : null;
}

export function rateAt(level: string): number | null {
  return level.startsWith("rate-") ? Number(level.slice("rate-".length)) : null;
}

/** Sorts the peak first, then users, then offered rates, then the rest. */
export function levelOrder(level: string): number {
  return level === "peak" ? 0 : (usersAt(level) ?? 1e9 + (rateAt(level) ?? 1e9));
}

export function levelLabel(level: string): string {
  const [users, rate] = [usersAt(level), rateAt(level)];
  if (users !== null) return users === 1 ? "one user" : plural(users, "user");
  if (rate !== null) return `${formatShort(rate)} req/s offered`;
  return { peak: "peak over all levels", any: "any workload" }[level] ?? "concurrency unstated";
}

export function contextLabel(tokens: number | null): string {
  if (tokens === 0) return "empty context";
  if (tokens === null) return "context unstated";
  return tokens % 1024 === 0 ? `${formatTokens(tokens)} context` : `${formatTokens(tokens)}-token context`;
}

export function promptLabel(lengths: Lengths): string {
  const { input, depth } = lengths;
  return input && depth
    ? `${formatTokens(input)} in at depth ${formatTokens(depth)}`
    : contextLabel(contextAt(lengths));
}

/** Empty where nothing was generated, or the length is unstated. */
export function answerLabel({ output }: Lengths): string {
  return output ? `${formatTokens(output)} out` : "";
}
