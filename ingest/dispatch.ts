import type { Unread, Warning } from "@/lib/results/reading";
import { groupBy } from "@/lib/util/collections";
import { type Block, type JsonBlock, type Line, placeIn, type TableBlock, type TextBlock } from "./decode/block";
import type { Finding } from "./draft";
import { type Field, jsonRecords, type Usage } from "./field";
import { bestFormat, type Format } from "./formats/format";
import { ReadError } from "./read-error";
import { tableRecords } from "./table-field";
import { applyTitles } from "./titles";
import { unreadIn } from "./unread";
import { readWrapped } from "./wrapped/read-wrapped";

export interface Dispatched {
  findings: Finding[];
  unclaimed: Block[];
  warnings: Warning[];
  unread: Unread[];
}

/** A few formats go by values too, so one record that none knows does not speak for all with its keys. */
const MAX_MISSES = 100;

function recordsOf(block: JsonBlock | TableBlock, usage: Usage): Field[] {
  return block.kind === "json" ? jsonRecords(block, usage) : tableRecords(block, usage);
}

function recordsByFormat(block: JsonBlock | TableBlock, usage: Usage, formats: Format[]): Map<Format | null, Field[]> {
  const records = recordsOf(block, usage);
  if (block.kind === "table") return new Map([[bestFormat(records[0], formats), [...records]]]);
  const groups = new Map<Format | null, Field[]>();
  // Records with the same keys are of the same format, which spares a long file most of the asking.
  const formatOfKeys = new Map<string, Format>();
  const misses = new Map<string, number>();
  for (const record of records) {
    const keys = record.keys().join("\n");
    const missed = misses.get(keys) ?? 0;
    const format = formatOfKeys.get(keys) ?? (missed < MAX_MISSES ? bestFormat(record, formats) : null);
    if (format) formatOfKeys.set(keys, format);
    else misses.set(keys, missed + 1);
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

/** A block's records by format, with those of the tables that carry it on. */
interface Claim {
  block: JsonBlock | TableBlock;
  usage: Usage;
  groups: Map<Format | null, Field[]>;
}

/** The records of the block above, if this block carries it on. */
function recordsContinued(above: Claim, { block, groups }: Claim): Field[] | undefined {
  if (above.block.kind !== block.kind || above.block.member !== block.member) return undefined;
  const [format, rows] = [...groups][0] ?? [];
  if (block.kind === "json") {
    const joins = format?.records?.standsAlone && groups.size === 1 && !block.cutOff;
    return joins ? above.groups.get(format) : undefined;
  }
  return rows?.[0] && format?.records?.continues?.(rows[0], block.before) ? above.groups.get(format) : undefined;
}

function claimsOf(blocks: Block[], formats: Format[]): (Claim | TextBlock)[] {
  const claims: (Claim | TextBlock)[] = [];
  let above: Claim | undefined;
  for (const block of blocks) {
    if (block.kind === "text") {
      claims.push(block);
      continue;
    }
    const usage: Usage = new Set();
    const claim = { block, usage, groups: recordsByFormat(block, usage, formats) };
    const continued = above && recordsContinued(above, claim);
    if (above && continued) for (const record of recordsOf(block, above.usage)) continued.push(record);
    else {
      claims.push(claim);
      above = claim;
    }
  }
  return claims;
}

/** A report may give its model and load in one table and its figures in the next, which only inference joins. */
function releaseBareTables(claims: (Claim | TextBlock)[]): void {
  const tables = claims.flatMap((claim) => ("groups" in claim && claim.block.kind === "table" ? [claim] : []));
  const withUnknown = new Set(tables.filter(({ groups }) => groups.has(null)).map(({ block }) => block.member));
  for (const table of tables.filter(({ block }) => withUnknown.has(block.member))) {
    const [format, rows = []] = [...table.groups][0] ?? [];
    if (rows[0] && format?.records?.lacksConditions?.(rows[0])) table.groups = new Map([[null, rows]]);
  }
}

function readRecords({ block, usage, groups }: Claim, blocks: Block[], formats: Format[], result: Dispatched): void {
  if (block.kind === "json") checkCutOff(block, [...groups.keys()], result);
  if ([...groups.keys()].every((format) => format === null)) {
    const wrapped = block.kind === "json" ? readWrapped(block, groups.get(null) ?? [], formats) : null;
    if (!wrapped) {
      result.unclaimed.push(block);
      return;
    }
    result.findings.push({ format: wrapped.format, member: block.member, drafts: wrapped.drafts });
    for (const warning of wrapped.warnings) result.warnings.push(warning);
  }
  for (const [format, records] of groups) {
    if (!format?.records) continue;
    const drafts = format.records.read(records, { block, blocks, warn: (warning) => result.warnings.push(warning) });
    if (drafts.length > 0) result.findings.push({ format: format.id, member: block.member, drafts });
  }
  for (const unread of unreadIn([...groups.values()].flat(), usage)) result.unread.push(unread);
}

function readText(block: TextBlock, blocks: Block[], formats: Format[], result: Dispatched): void {
  const found = formats
    .map((format) => ({
      format,
      drafts: format.text?.({ block, blocks, warn: (warning) => result.warnings.push(warning) }) ?? [],
    }))
    .filter(({ drafts }) => drafts.length > 0);
  for (const { format, drafts } of found) result.findings.push({ format: format.id, member: block.member, drafts });
  if (!found.every(({ format }) => format.startupLines)) return;
  const isUnread = ({ text }: Line): boolean => !found.some(({ format }) => format.startupLines?.test(text));
  result.unclaimed.push(found.length > 0 ? { ...block, lines: block.lines.filter(isUnread) } : block);
}

/** Hands each block to the format that recognises it best. */
export function dispatch(blocks: Block[], formats: Format[]): Dispatched {
  const result: Dispatched = { findings: [], unclaimed: [], warnings: [], unread: [] };
  const claims = claimsOf(blocks, formats);
  releaseBareTables(claims);
  for (const claim of claims) {
    if ("groups" in claim) readRecords(claim, blocks, formats, result);
    else readText(claim, blocks, formats, result);
  }
  const byMember = groupBy(result.findings, ({ member }) => member);
  for (const block of blocks) if (block.kind === "text") applyTitles(block, byMember.get(block.member) ?? []);
  return result;
}
