import { isJsonObject, type Json } from "@/lib/util/json";
import type { Block } from "./block";

/** Neighbours are kept together, because one result may take several rows or lines. */
const VALUES_PER_STRETCH = 1000;
/** An object with more keys than this is a list by name. */
const MAX_FIELD_KEYS = 1000;
/** A plain value in a list, such as one trial of a figure, costs far less to read than a field does. */
const LIST_ITEM_WEIGHT = 0.25;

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
  if (block.kind === "json") return block.values.reduce((sum, { value }) => sum + valuesInJson(value), 0);
  return block.kind === "table" ? block.rows.length * block.header.length : block.lines.length;
}

/** The cells, JSON values and lines of text in these blocks. */
export function countValues(blocks: Block[]): number {
  return blocks.reduce((sum, block) => sum + valuesIn(block), 0);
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
    if (block.kind === "text") return { ...block, lines: block.lines.filter(() => this.takes(1)) };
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
