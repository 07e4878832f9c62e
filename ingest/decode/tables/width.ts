import { LimitError } from "@/ingest/read-error";
import { formatCount } from "@/lib/text/format";
import { lineIn, type Scan } from "../text/scan";

/** Wider than any table of results, and keeps a line of nothing but separators cheap. */
export const MAX_COLUMNS = 10_000;

/** Where splitting a line may stop: one cell too many, and the two empty pieces outside a table's borders. */
export const MAX_PIECES = MAX_COLUMNS + 3;

export function checkWidth(scan: Pick<Scan, "member">, line: number, columns: number): void {
  if (columns <= MAX_COLUMNS) return;
  const cause = `The table has more than ${formatCount(MAX_COLUMNS)} columns`;
  throw new LimitError(`${cause}. Leave out those that are not results`, lineIn(scan, line));
}
