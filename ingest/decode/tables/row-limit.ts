import { LimitError } from "@/ingest/read-error";
import { LIMITS } from "@/lib/api/limits";
import { formatCount } from "@/lib/text/format";
import type { Block } from "../block";
import { lineIn, type Scan } from "../text/scan";

/** A figure may take several rows, one for each statistic, and a streamed reply has a JSON value for each token. */
const MAX_ROWS = 2 * LIMITS.measurements_per_file;

/** The rows of a table, or the JSON values that stand back to back. */
export function rowsIn(block: Block): number {
  if (block.kind === "text") return 0;
  return (block.kind === "table" ? block.rows : block.values).length;
}

export function checkRows(rows: number, place?: string): void {
  if (rows <= MAX_ROWS) return;
  const limits = `${formatCount(MAX_ROWS)} rows, and may hold only ${formatCount(LIMITS.measurements_per_file)} measurements`;
  throw new LimitError(`The file has more than ${limits}. Split it`, place);
}

/** For a block that is being read, and has `rows` so far. */
export function checkRowsSoFar(scan: Scan, line: number, rows: number): void {
  if (scan.rows + rows > MAX_ROWS) checkRows(scan.rows + rows, lineIn(scan, line));
}
