import { LimitError } from "@/ingest/read-error";
import { formatCount } from "@/lib/text/format";
import { sumBy } from "@/lib/util/collections";
import { isJsonObject, type Json } from "@/lib/util/json";
import type { Block, Line } from "./block";

/** Neighbours are kept together, because one result may take several rows or lines. */
const VALUES_PER_STRETCH = 1000;
/** An object with more keys than this is a list by name. */
const MAX_FIELD_KEYS = 1000;
/** A plain value in a list, such as one trial of a figure, costs far less to read than a field does. */
const LIST_ITEM_WEIGHT = 0.25;
/** As in `decode_tps=61.4 `. A line that is longer than the reader of logs takes counts no more for it. */
const CHARACTERS_PER_VALUE = 16;
const MAX_VALUES_PER_LINE = 64;

/** Inference takes some 700 bytes of memory for each. */
const MAX_INFERRED_VALUES = 2_500_000;

export function checkInferable(values: number): void {
  if (values <= MAX_INFERRED_VALUES) return;
  const cause = `The file has more than ${formatCount(MAX_INFERRED_VALUES)} values in a shape that no format knows`;
  throw new LimitError(`${cause}. Split it, or write it as flat rows`);
}

function valuesInLine({ text }: Line): number {
  return Math.min(Math.round(text.length / CHARACTERS_PER_VALUE), MAX_VALUES_PER_LINE) || 1;
}

function isNested(value: Json): boolean {
  return typeof value === "object" && value !== null;
}

function valuesInJson(value: Json): number {
  let count = 0;
  if (isJsonObject(value)) for (const key in value) count += valuesInJson(value[key] as Json);
  else if (Array.isArray(value))
    count = value.reduce<number>((sum, item) => sum + (isNested(item) ? valuesInJson(item) : LIST_ITEM_WEIGHT), 0);
  return Math.ceil(count) || 1;
}

function valuesIn(block: Block): number {
  if (block.kind === "json") return sumBy(block.values, ({ value }) => valuesInJson(value));
  if (block.kind === "table") return block.rows.length * block.header.length;
  return sumBy(block.lines, valuesInLine);
}

/** The cells and JSON values in these blocks, and roughly the values in their text. */
export function countValues(blocks: Block[]): number {
  return sumBy(blocks, valuesIn);
}

/** Keeps one stretch of rows, records or lines in every so many, across all the blocks that it is given. */
export class Sampler {
  private seen = 0;

  constructor(private readonly every: number) {}

  sample(blocks: Block[]): Block[] {
    return blocks.map((block) => this.ofBlock(block)).filter((block) => valuesIn(block) > 0);
  }

  private takes(values: number): boolean {
    const stretch = Math.floor(this.seen / VALUES_PER_STRETCH);
    this.seen += values;
    return stretch % this.every === 0;
  }

  private ofBlock(block: Block): Block {
    if (block.kind === "text") return { ...block, lines: block.lines.filter((line) => this.takes(valuesInLine(line))) };
    if (block.kind === "table") return { ...block, rows: block.rows.filter(() => this.takes(block.header.length)) };
    const values = block.values.flatMap((found) => this.ofItem(found.value).map((value) => ({ ...found, value })));
    return { ...block, values };
  }

  /** A small item is kept whole or not at all, and a large one in part. */
  private ofItem(item: Json): Json[] {
    const values = valuesInJson(item);
    if (values > VALUES_PER_STRETCH) return [this.ofJson(item)];
    return this.takes(values) ? [item] : [];
  }

  private ofJson(value: Json): Json {
    if (Array.isArray(value))
      return value.some(isNested) ? value.flatMap((item) => this.ofItem(item)) : value.filter(() => this.takes(1));
    const entries = Object.entries(value ?? {});
    const ofField = (field: Json): Json[] => [valuesInJson(field) > VALUES_PER_STRETCH ? this.ofJson(field) : field];
    const kept = (inner: Json): Json[] => (entries.length > MAX_FIELD_KEYS ? this.ofItem(inner) : ofField(inner));
    return Object.fromEntries(entries.flatMap(([key, inner]) => kept(inner).map((part) => [key, part])));
  }
}
