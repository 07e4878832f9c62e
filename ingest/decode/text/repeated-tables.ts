import type { TableBlock, TableRow } from "../block";
import { holdsSpeeds } from "./speed-names";

/** Fewer figures than this can be the same by chance. */
const MIN_FRACTIONS = 2;
const MIN_ROWS = 3;

interface Seen {
  /** Rows become keys only once a second table has their header, which spares a large file the work. */
  pending: TableRow[];
  keys: Set<string>;
}

function isDistinctive({ rows }: TableBlock): boolean {
  if (rows.length >= MIN_ROWS) return true;
  const fractions = rows.flatMap(({ cells }) => cells.join(" ").match(/(?<![\w.-])\d+[.,]\d+(?![\w.])/g) ?? []);
  return fractions.length >= MIN_FRACTIONS;
}

/** Recognises results that a text prints again, as a script does in its closing summary. */
export class RepeatedTables {
  private readonly byHeader = new Map<string, Seen>();
  private last: { table: TableBlock; isCopy: boolean } | null = null;

  /** Whether every row of this table was in an earlier one under the same header. */
  isCopy(table: TableBlock): boolean {
    const header = table.header.join("\n");
    const seen = this.byHeader.get(header) ?? { pending: [], keys: new Set<string>() };
    this.byHeader.set(header, seen);
    // A row that comes again within one table is another trial.
    const continuesOriginal =
      table.alignedUnder !== undefined && table.alignedUnder === this.last?.table.alignedUnder && !this.last.isCopy;
    if (!continuesOriginal) for (const { cells } of seen.pending.splice(0)) seen.keys.add(JSON.stringify(cells));
    const isCopy =
      !continuesOriginal &&
      table.rows.every(({ cells }) => seen.keys.has(JSON.stringify(cells))) &&
      isDistinctive(table) &&
      holdsSpeeds(table);
    if (!isCopy) for (const row of table.rows) seen.pending.push(row);
    this.last = { table, isCopy };
    return isCopy;
  }
}
