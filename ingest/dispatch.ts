import type { Unread, Warning } from "@/lib/reading";
import { type Block, type JsonBlock, placeIn, type TableBlock, type TextBlock } from "./decode/block";
import type { DraftRun } from "./draft";
import { type Field, recordsOf, type Usage } from "./field";
import type { Format } from "./formats/format";
import { ReadError } from "./read-error";
import { unreadIn } from "./unread";

/** The drafts that one format made of one block. */
export interface Finding {
  format: string;
  member: string | null;
  drafts: DraftRun[];
}

export interface Dispatched {
  findings: Finding[];
  unclaimed: Block[];
  warnings: Warning[];
  unread: Unread[];
}

function bestFormat(record: Field | undefined, formats: Format[]): Format | null {
  let best: Format | null = null;
  let bestScore = 0;
  for (const format of record ? formats : []) {
    const score = (record && format.records?.recognise(record)) ?? 0;
    if (score > bestScore) [best, bestScore] = [format, score];
  }
  return best;
}

function recordsByFormat(block: JsonBlock | TableBlock, usage: Usage, formats: Format[]): Map<Format | null, Field[]> {
  const records = recordsOf(block, usage);
  if (block.kind === "table") return new Map([[bestFormat(records[0], formats), records]]);
  const groups = new Map<Format | null, Field[]>();
  // Records with the same keys are of the same format, which spares a long file most of the asking.
  const formatOfKeys = new Map<string, Format>();
  for (const record of records) {
    const keys = record.keys().join("\n");
    const format = formatOfKeys.get(keys) ?? bestFormat(record, formats);
    if (format) formatOfKeys.set(keys, format);
    const group = groups.get(format) ?? [];
    groups.set(format, group);
    group.push(record);
  }
  return groups;
}

function checkCutOff(block: JsonBlock, formats: (Format | null)[], result: Dispatched): void {
  if (!block.cutOff) return;
  const at = placeIn(block, `line ${block.cutOff.line}`);
  if (formats.length === 0 || !formats.every((format) => format?.records?.survivesCutOff)) {
    throw new ReadError("The file is cut off: a JSON array is never closed", at);
  }
  result.warnings.push({
    code: "cut-off",
    message: "The array is never closed, as after an aborted run. Its complete records were read.",
    source: { at, key: "", written: "" },
  });
}

function readRecords(block: JsonBlock | TableBlock, formats: Format[], result: Dispatched): void {
  const usage: Usage = new Set();
  const groups = recordsByFormat(block, usage, formats);
  if (block.kind === "json") checkCutOff(block, [...groups.keys()], result);
  if ([...groups.keys()].every((format) => format === null)) {
    result.unclaimed.push(block);
    return;
  }
  for (const [format, records] of groups) {
    if (!format?.records) continue;
    const drafts = format.records.read(records, { block, warn: (warning) => result.warnings.push(warning) });
    result.findings.push({ format: format.id, member: block.member, drafts });
  }
  for (const unread of unreadIn([...groups.values()].flat(), usage)) result.unread.push(unread);
}

function readText(block: TextBlock, formats: Format[], result: Dispatched): void {
  const found = formats
    .map((format) => ({
      format: format.id,
      member: block.member,
      drafts: format.text?.({ block, warn: (warning) => result.warnings.push(warning) }) ?? [],
    }))
    .filter(({ drafts }) => drafts.length > 0);
  result.findings.push(...found);
  if (found.length === 0) result.unclaimed.push(block);
}

/** Hands each block to the format that recognises it best. */
export function dispatch(blocks: Block[], formats: Format[]): Dispatched {
  const result: Dispatched = { findings: [], unclaimed: [], warnings: [], unread: [] };
  for (const block of blocks) {
    if (block.kind === "text") readText(block, formats, result);
    else readRecords(block, formats, result);
  }
  return result;
}
