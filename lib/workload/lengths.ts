import type { Figure, Lengths } from "../boards/figure";

export type { Lengths };

export const LENGTH_KEYS = ["input", "depth", "output"] as const;

/** The longer of two lengths that count as the same is at most 10% over the shorter. */
const MAX_LENGTH_RATIO = 1.1;

export function lengthsOf({
  context,
  depth_tokens = 0,
  output_tokens,
}: Pick<Figure, "context" | "depth_tokens" | "output_tokens">): Lengths {
  return { input: context === null ? null : context - depth_tokens, depth: depth_tokens, output: output_tokens };
}

export function contextAt({ input, depth }: Lengths): number | null {
  return input === null ? null : input + depth;
}

/** An unstated length matches only another unstated one. */
export function isSameLength(a: number | null, b: number | null): boolean {
  return a === null || b === null ? a === b : Math.max(a, b) <= Math.min(a, b) * MAX_LENGTH_RATIO;
}

export function isSamePrompt(a: Lengths, b: Lengths): boolean {
  return isSameLength(a.input, b.input) && isSameLength(a.depth, b.depth);
}

export function areSameLengths(a: Lengths, b: Lengths): boolean {
  return isSamePrompt(a, b) && isSameLength(a.output, b.output);
}

/** Such a length was asked for. Any other is likelier where a text or an answer happened to end. */
export function isRound(tokens: number | null): boolean {
  if (!tokens) return false;
  return Number.isInteger(Math.log2(tokens)) || tokens % 128 === 0 || tokens % 100 === 0;
}

/** Whether two workloads differ on purpose, as tg32 and tg128 do, rather than by an answer that ended sooner. */
export function areOtherTests(a: Lengths, b: Lengths): boolean {
  return LENGTH_KEYS.some((key) => isRound(a[key]) && isRound(b[key]) && !isSameLength(a[key], b[key]));
}

/** In doublings, either way. An unstated length is furthest from any. */
export function lengthDistance(tokens: number | null, from: number): number {
  return tokens === null ? 1000 : Math.abs(Math.log2(Math.max(tokens, 0.5) / Math.max(from, 0.5)));
}

export interface LengthGroup<Item> {
  /** The median. */
  length: number | null;
  items: Item[];
}

/**
 * The fullest stretch of 10% is taken first, and then those on either side, so 1000, 1090 and 1180 never chain.
 * `before` counts the results before each place.
 */
function stretchesOf(sorted: number[], before: number[], from: number, to: number): [number, number][] {
  if (from >= to) return [];
  let [first, last] = [from, from];
  const width = (low: number, high: number): number => (sorted[high] ?? 0) / (sorted[low] || 1);
  const size = (low: number, high: number): number => (before[high + 1] ?? 0) - (before[low] ?? 0);
  for (let low = from, high = from; high < to; high++) {
    while (!isSameLength(sorted[low] ?? 0, sorted[high] ?? 0)) low++;
    const gain = size(low, high) - size(first, last);
    if (gain > 0 || (gain === 0 && width(low, high) < width(first, last))) [first, last] = [low, high];
  }
  return [...stretchesOf(sorted, before, from, first), [first, last + 1], ...stretchesOf(sorted, before, last + 1, to)];
}

/** Groups in which any two lengths count as the same, the shortest first and the unstated last. */
export function groupByLength<Item>(
  items: Item[],
  lengthOf: (item: Item) => number | null,
  countOf: (item: Item) => number = () => 1,
): LengthGroup<Item>[] {
  if (items[0] === undefined) return [];
  const length = lengthOf(items[0]);
  if (items.every((item) => lengthOf(item) === length)) return [{ length, items }];
  const stated = items
    .filter((item) => lengthOf(item) !== null)
    .sort((a, b) => Number(lengthOf(a)) - Number(lengthOf(b)));
  const sorted = stated.map((item) => Number(lengthOf(item)));
  const before = [0];
  for (const [at, item] of stated.entries()) before.push((before[at] ?? 0) + countOf(item));
  const groups = stretchesOf(sorted, before, 0, sorted.length).map(([from, to]) => {
    const half = ((before[from] ?? 0) + (before[to] ?? 0)) / 2;
    let middle = from;
    while ((before[middle + 1] ?? half) < half) middle++;
    return { length: sorted[middle] ?? null, items: stated.slice(from, to) };
  });
  const unstated = items.filter((item) => lengthOf(item) === null);
  return unstated.length > 0 ? [...groups, { length: null, items: unstated }] : groups;
}
