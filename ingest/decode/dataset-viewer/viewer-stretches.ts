import { canBeEmpty, canHold, type ViewerColumn } from "./viewer-header";

/** Neighbouring columns of a row, and the ways that its cells there could fill them. */
export interface Stretch {
  from: number;
  /** Each has a cell for every column from `from` on; "" is a dropped one. */
  options: string[][];
}

const MAX_OPTIONS = 500;

/** `fits[cell][column]`: the cells from that one on can fill the columns from that one on. */
function fitsFrom(cells: string[], columns: ViewerColumn[], showsNulls: boolean): boolean[][] {
  const fits = Array.from({ length: cells.length + 1 }, () => new Array<boolean>(columns.length + 1).fill(false));
  for (let cell = cells.length; cell >= 0; cell -= 1) {
    const row = fits[cell] ?? [];
    row[columns.length] = cell === cells.length;
    for (let at = columns.length - 1; at >= 0; at -= 1) {
      const column = columns[at] as ViewerColumn;
      const taken = fits[cell + 1]?.[at + 1] === true && canHold(column, cells[cell] ?? "");
      row[at] = taken || (row[at + 1] === true && canBeEmpty(column, showsNulls));
    }
  }
  return fits;
}

/**
 * Cuts a row wherever the columns' types alone decide how many cells lie to the left.
 * Null if its cells fit the columns in no way, or in too many to weigh.
 */
export function stretchesOf(cells: string[], columns: ViewerColumn[], showsNulls: boolean): Stretch[] | null {
  if (cells.length > columns.length) return null;
  const fits = fitsFrom(cells, columns, showsNulls);
  if (!fits[0]?.[0]) return null;
  const stretches: Stretch[] = [];
  let paths = [{ used: 0, filled: [] as string[] }];
  for (const [at, column] of columns.entries()) {
    paths = paths.flatMap(({ used, filled }) => {
      const cell = cells[used] ?? "";
      const taken = fits[used + 1]?.[at + 1] && canHold(column, cell);
      const dropped = fits[used]?.[at + 1] && canBeEmpty(column, showsNulls);
      return [
        ...(taken ? [{ used: used + 1, filled: [...filled, cell] }] : []),
        ...(dropped ? [{ used, filled: [...filled, ""] }] : []),
      ];
    });
    const [first] = paths;
    if (!first || paths.length > MAX_OPTIONS) return null;
    if (paths.every(({ used }) => used === first.used)) {
      stretches.push({ from: at + 1 - first.filled.length, options: paths.map(({ filled }) => filled) });
      paths = [{ used: first.used, filled: [] }];
    }
  }
  return stretches;
}
