import type { Warning } from "@/lib/results/reading";
import { type JsonBlock, type Line, placeIn, type TableBlock } from "../block";

/** A text that is being searched for blocks. */
export interface Scan {
  lines: Line[];
  member: string | null;
  warnings: Warning[];
  /** The rows and JSON values of the blocks found so far. */
  rows: number;
  /** Starts that came to nothing. Each is costly, so each finder allows only so many. */
  falseStarts: { json: number; viewer: number; delimited: number };
}

export type Reporter = Pick<Scan, "member" | "warnings">;

/** A block that starts at the line asked about. Its `before` and `after` are filled in later. */
export interface Found {
  /** Null: the lines up to `next` are only text, and not worth searching again. */
  block: JsonBlock | TableBlock | null;
  /** The index of the first line after the block. */
  next: number;
  /** Log lines from within the block. */
  logLines: Line[];
}

export type Finder = (scan: Scan, index: number) => Found | null;

export function lineIn(scan: Pick<Scan, "member">, line: number): string {
  return placeIn(scan, `line ${line}`);
}

export function warnAt(scan: Reporter, line: number, code: string, message: string): void {
  scan.warnings.push({ code, message, source: { at: lineIn(scan, line), key: "", written: "" } });
}
