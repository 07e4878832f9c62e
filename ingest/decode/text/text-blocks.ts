import { LimitError } from "@/ingest/read-error";
import type { Warning } from "@/lib/results/reading";
import { alignedHeadAt } from "../aligned/aligned-head";
import { alignedTableFinder } from "../aligned/find-aligned-table";
import type { Block, JsonBlock, Line, TableBlock } from "../block";
import { findViewerTable } from "../dataset-viewer/find-viewer-table";
import { findDelimitedTable } from "../delimited/find-delimited-table";
import { findJson } from "../json/find-json";
import { parseWhole } from "../json/json-value";
import { parseYaml } from "../json/yaml";
import { findBoxTable } from "../tables/find-box-table";
import { findPipeTable } from "../tables/find-pipe-table";
import { findSqlTable } from "../tables/find-sql-table";
import { rowsIn } from "../tables/row-limit";
import { numberAt, splitLines } from "./lines";
import { RepeatedTables } from "./repeated-tables";
import { type Finder, type Found, lineIn, type Scan, warnAt } from "./scan";
import { holdsSpeeds } from "./speed-names";

const MAX_BLOCKS = 100_000;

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
  const values = whole === undefined ? parseYaml(text) : [{ value: whole, line: null }];
  if (values)
    return [
      {
        kind: "json",
        member,
        values,
        ...(whole === undefined && { isYaml: true }),
        cutOff: null,
        before: [],
        after: [],
      },
    ];
  return blocksInLines(splitLines(text), member, warnings);
}

interface Search {
  scan: Scan;
  blocks: (JsonBlock | TableBlock)[];
  rest: Line[];
}

function search(lines: Line[], member: string | null, find: Finder): Search {
  const scan: Scan = { lines, member, warnings: [], rows: 0, falseStarts: { json: 0, viewer: 0, delimited: 0 } };
  const blocks: (JsonBlock | TableBlock)[] = [];
  const repeated = new RepeatedTables();
  const rest: Line[] = [];
  let between: Line[] = [];
  for (let index = 0; index < scan.lines.length; ) {
    const { block, next, logLines } = find(scan, index) ?? { block: null, next: index + 1, logLines: [] };
    for (const line of block ? logLines : scan.lines.slice(index, next)) {
      rest.push(line);
      between.push(line);
    }
    scan.rows += block ? rowsIn(block) : 0;
    if (block?.kind === "table" && repeated.isCopy(block)) {
      warnAt(scan, numberAt(lines, index), "copy", "This table repeats rows from further up, which were read once.");
    } else if (block) {
      block.before = between;
      between = block.after;
      blocks.push(block);
      if (blocks.length > MAX_BLOCKS) {
        const cause = `The text holds more than ${MAX_BLOCKS.toLocaleString("en")} separate tables or pieces of JSON`;
        throw new LimitError(`${cause}. Split it`, lineIn(scan, numberAt(lines, index)));
      }
    }
    index = next;
  }
  return { scan, blocks, rest };
}

/** Beside results in JSON, a table that is aligned with spaces is mostly their summary, and would count twice. */
function withAlignedTables(plain: Search): Search {
  const { scan, blocks, rest } = plain;
  const head = rest.find((_, index) => alignedHeadAt(rest, index));
  if (!head) return plain;
  if (blocks.some((block) => block.kind === "json" && holdsSpeeds(block))) {
    const message = "A table aligned with spaces was not read, because the text gives results as JSON too.";
    warnAt(scan, head.number, "aligned-table", message);
    return plain;
  }
  const findAligned = alignedTableFinder();
  return search(scan.lines, scan.member, (again, index) => findAligned(again, index) ?? findAt(again, index));
}

export function blocksInLines(lines: Line[], member: string | null, warnings: Warning[]): Block[] {
  const { scan, blocks, rest } = withAlignedTables(search(lines, member, findAt));
  for (const warning of scan.warnings) warnings.push(warning);
  return rest.some((line) => line.text.trim() !== "") ? [...blocks, { kind: "text", member, lines: rest }] : blocks;
}
