import type { Warning } from "@/lib/reading";
import { LimitError } from "../read-error";
import type { Block, JsonBlock, Line, TableBlock } from "./block";
import { findBoxTable } from "./find-box-table";
import { findDelimitedTable } from "./find-delimited-table";
import { findJson } from "./find-json";
import { findPipeTable } from "./find-pipe-table";
import { findSqlTable } from "./find-sql-table";
import { findViewerTable } from "./find-viewer-table";
import { parseWhole } from "./json-value";
import { numberAt, splitLines } from "./lines";
import { type Found, lineIn, type Scan } from "./scan";

const MOST_BLOCKS = 100_000;

function findAt(scan: Scan, index: number): Found | null {
  return (
    findSqlTable(scan, index) ??
    findViewerTable(scan, index) ??
    findBoxTable(scan, index) ??
    findPipeTable(scan, index) ??
    findDelimitedTable(scan, index) ??
    findJson(scan, index)
  );
}

/** The JSON and the tables in a text, in order, and then all its other lines as one block. */
export function blocksInText(text: string, member: string | null, warnings: Warning[]): Block[] {
  const whole = parseWhole(text);
  if (whole !== undefined) {
    return [{ kind: "json", member, values: [{ value: whole, line: null }], cutOff: null, before: [], after: [] }];
  }
  return blocksInLines(splitLines(text), member, warnings);
}

export function blocksInLines(lines: Line[], member: string | null, warnings: Warning[]): Block[] {
  const scan: Scan = { lines, member, warnings, falseStarts: { json: 0, viewer: 0, delimited: 0 } };
  const blocks: (JsonBlock | TableBlock)[] = [];
  const rest: Line[] = [];
  let between: Line[] = [];
  for (let index = 0; index < scan.lines.length; ) {
    const { block, next, strays } = findAt(scan, index) ?? { block: null, next: index + 1, strays: [] };
    for (const line of block ? strays : scan.lines.slice(index, next)) {
      rest.push(line);
      between.push(line);
    }
    if (block) {
      block.before = between;
      between = block.after;
      blocks.push(block);
      if (blocks.length > MOST_BLOCKS) {
        const cause = `The text holds more than ${MOST_BLOCKS.toLocaleString("en")} separate tables or pieces of JSON`;
        throw new LimitError(`${cause}. Split it`, lineIn(scan, numberAt(lines, index)));
      }
    }
    index = next;
  }
  return rest.some((line) => line.text.trim() !== "") ? [...blocks, { kind: "text", member, lines: rest }] : blocks;
}
