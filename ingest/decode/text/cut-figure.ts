import type { Cell, TableRow } from "../block";
import { type Reporter, warnAt } from "./scan";

const FIGURE = /^-?(\d+)(?:[.,](\d*))?$/;
/** Fewer rows show no habit of their writer. */
const MIN_ROWS = 2;
const MIN_ROWS_FOR_DECIMALS = 3;

interface Digits {
  whole: number;
  /** Null without a decimal mark. */
  decimals: number | null;
}

function digitsOf(cell: Cell): Digits | null {
  const [, whole, decimals] = FIGURE.exec(String(cell)) ?? [];
  return whole ? { whole: whole.length, decimals: decimals?.length ?? null } : null;
}

/**
 * Whether a figure looks like the start of a longer one, judged by the cells above it. Many whole files lack a final
 * line break, and many writers drop trailing zeros, so being a little shorter is not enough.
 */
function looksCutShort(cell: Cell, above: Cell[]): boolean {
  const last = digitsOf(cell);
  if (!last) return false;
  if (last.decimals === 0) return true;
  const others = above.flatMap((other) => digitsOf(other) ?? []);
  if (others.length < MIN_ROWS) return false;
  const usual = others[0]?.decimals ?? 0;
  const isFixed = usual > 1 && others.every(({ decimals }) => decimals === usual);
  if (isFixed && others.length >= MIN_ROWS_FOR_DECIMALS && (last.decimals ?? 0) < usual) return true;
  if (last.decimals !== null) return false;
  // Counts differ in length all the time, so among them it takes two missing digits.
  const allHaveDecimals = others.every(({ decimals }) => decimals !== null);
  return others.every(({ whole }) => whole - last.whole >= (allHaveDecimals ? 1 : 2));
}

/** For rows that end their file without a line break: one that was cut inside its last cell still has every cell. */
export function warnOfCutFigure(scan: Reporter, rows: TableRow[]): void {
  const row = rows.at(-1);
  const column = rows.map(({ cells }) => cells.at(-1) ?? null);
  const last = column.pop() ?? null;
  if (!row || !looksCutShort(last, column)) return;
  const signs = `The file ends without a line break, and its last figure, ${last}, is shorter than those above`;
  warnAt(scan, row.line, "cut-figure", `${signs}. It was read as it stands, but the file may be cut off.`);
}
