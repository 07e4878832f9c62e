import type { ViewerColumn } from "./viewer-header";
import type { Stretch } from "./viewer-stretches";

const MAX_STEPS = 100_000;
const MAX_OPEN_STRETCHES = 300;

/** For each column, how often each value has been placed in it. */
export class Tally {
  private readonly values: Map<string, number>[];

  constructor(private readonly columns: ViewerColumn[]) {
    this.values = columns.map(() => new Map());
  }

  add(from: number, cells: string[], times: 1 | -1 = 1): void {
    cells.forEach((cell, offset) => {
      const seen = this.values[from + offset];
      const count = (seen?.get(cell) ?? 0) + times;
      if (count > 0 && cell !== "null") seen?.set(cell, count);
      else seen?.delete(cell);
    });
  }

  valuesIn(column: number): ReadonlyMap<string, number> {
    return this.values[column] ?? new Map();
  }

  /** How many more values a column has than its heading says; 0 where it does not say. */
  surplus(column: number): number {
    const { size } = this.valuesIn(column);
    return size - (this.columns[column]?.distinct ?? size);
  }
}

export function tallyOfSettled(stretches: Stretch[], columns: ViewerColumn[]): Tally {
  const tally = new Tally(columns);
  for (const { from, options } of stretches) if (options.length === 1) tally.add(from, options[0] ?? []);
  return tally;
}

function columnsOf({ from, options }: Stretch): number[] {
  return (options[0] ?? []).map((_, offset) => from + offset);
}

/** Open stretches that share no column do not bear on each other, and are searched apart. */
function overlapping(open: Stretch[]): Stretch[][] {
  const groups: Stretch[][] = [];
  let end = -1;
  for (const stretch of open.toSorted((a, b) => a.from - b.from)) {
    if (stretch.from > end) groups.push([]);
    groups.at(-1)?.push(stretch);
    end = Math.max(end, ...columnsOf(stretch));
  }
  return groups;
}

/** The options that occur in some choice which meets the counts. Null if there are too many choices to try. */
function supportedOptions(group: Stretch[], tally: Tally, exactly: boolean): Set<string[]> | null {
  if (group.length > MAX_OPEN_STRETCHES) return null;
  const columns = [...new Set(group.flatMap(columnsOf))];
  const supported = new Set<string[]>();
  let steps = 0;
  const search = (depth: number): boolean => {
    steps += 1;
    if (steps > MAX_STEPS || columns.some((column) => tally.surplus(column) > 0)) return false;
    const stretch = group[depth];
    if (!stretch) return !exactly || columns.every((column) => tally.surplus(column) === 0);
    const viable = stretch.options.filter((option) => {
      tally.add(stretch.from, option);
      const found = search(depth + 1);
      tally.add(stretch.from, option, -1);
      return found;
    });
    for (const option of viable) supported.add(option);
    return viable.length > 0;
  };
  search(0);
  return steps > MAX_STEPS ? null : supported;
}

/**
 * Each open stretch's options that agree with the header's counts of distinct values, or null if no choice does.
 * A page that shows only a part of its dataset cannot meet them `exactly`, but must not exceed them.
 */
export function optionsWithinCounts(
  stretches: Stretch[],
  columns: ViewerColumn[],
  exactly: boolean,
): Map<Stretch, string[][]> | null {
  const tally = tallyOfSettled(stretches, columns);
  const open = stretches.filter(({ options }) => options.length > 1);
  const undecided = new Set(open.flatMap(columnsOf));
  const misses = (column: number): boolean => !undecided.has(column) && tally.surplus(column) < 0;
  if (columns.some((_, column) => tally.surplus(column) > 0 || (exactly && misses(column)))) return null;
  const kept = new Map<Stretch, string[][]>();
  for (const group of overlapping(open)) {
    const supported = supportedOptions(group, tally, exactly);
    if (supported?.size === 0) return null;
    for (const stretch of group)
      kept.set(
        stretch,
        stretch.options.filter((option) => supported?.has(option) ?? true),
      );
  }
  return kept;
}
