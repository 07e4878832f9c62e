import type { Source } from "@/lib/results/reading";
import { isJsonObject, type Json } from "@/lib/util/json";
import { type JsonBlock, originOf } from "./decode/block";
import { isDatasetReply } from "./decode/json/dataset-rows";
import { type DecimalMark, isBlank, looksNumeric, parseNumber } from "./decode/tables/numbers";

/** The patterns of the fields that a reader took. The remaining numeric ones are reported as unread. */
export type Usage = Set<string>;

const MAX_FOLDED = 20_000;
/** Each key that a format misses folds all of an object's keys again, and a folder's files share theirs. */
const foldedKeys = new Map<string, string>();

/** Keys match whatever their letter case and spacing. */
export function foldKey(key: string): string {
  const known = foldedKeys.get(key);
  if (known !== undefined) return known;
  if (foldedKeys.size >= MAX_FOLDED) foldedKeys.clear();
  const result = key
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");
  foldedKeys.set(key, result);
  return result;
}

export function pointerStep(key: string | number): string {
  const text = String(key);
  return `/${/[~/]/.test(text) ? text.replaceAll("~", "~0").replaceAll("/", "~1") : text}`;
}

export function mayHoldNumber(value: Json | undefined): boolean {
  return typeof value === "string" ? looksNumeric(value) : value !== null && typeof value !== "boolean";
}

const NO_PEERS: Field[] = [];

/** A place in a file, present or not: a JSON value, a table row or a cell. Taking its value marks it as read. */
export abstract class Field {
  /** For a record, all the records of its block: some formats cannot be told by one alone. */
  abstract peers: Field[];

  /** The raw value. Looking at it does not mark the field as read. */
  abstract readonly value: Json | undefined;
  abstract readonly key: string;
  /** The place with array indices as `*`, or a column's name. */
  abstract readonly pattern: string;
  protected abstract readonly usage: Usage;

  protected get decimal(): DecimalMark {
    return ".";
  }

  get isNested(): boolean {
    return typeof this.value === "object";
  }

  abstract get at(): string;
  abstract keys(): string[];
  protected abstract child(key: string | number): Field;

  get(...path: (string | number)[]): Field {
    return path.reduce<Field>((field, key) => field.child(key), this);
  }

  /** Whether every one of these keys exists, even with an empty value. */
  has(...keys: string[]): boolean {
    return keys.every((key) => this.child(key).value !== undefined);
  }

  /** The first of these keys that has a value. */
  first(...keys: [string, ...string[]]): Field {
    return keys.map((key) => this.child(key)).find((field) => field.present) ?? this.child(keys[0]);
  }

  get present(): boolean {
    const { value } = this;
    return value !== undefined && value !== null && !(typeof value === "string" && isBlank(value));
  }

  children(): Field[] {
    return this.keys().map((key) => this.child(key));
  }

  items(): Field[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.child(index)) : [];
  }

  /** The members or items that may hold a number which no reader took. Makes no `Field` of the others, for speed. */
  abstract untaken(): Field[];

  /** Marks the field, and all below it, as understood without taking its value. */
  skip(): this {
    this.usage.add(this.pattern);
    return this;
  }

  /** A finite number, also from text; else null. */
  number(): number | null {
    const { value } = this.skip();
    const number = typeof value === "string" ? parseNumber(value, this.decimal) : value;
    return typeof number === "number" && Number.isFinite(number) ? number : null;
  }

  /** A scalar as trimmed text; null if it is empty or not a scalar. */
  text(): string | null {
    if (typeof this.value === "object" || !this.present) return null;
    return String(this.skip().value).trim();
  }

  source(): Source {
    const { value } = this;
    const written = typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
    return { at: this.at, key: this.key, written };
  }

  /** The same for a figure, of which a file may hold 500,000. Its properties may be getters, so it cannot be spread. */
  compactSource(): Source {
    return this.source();
  }
}

class JsonField extends Field {
  peers = NO_PEERS;

  constructor(
    readonly value: Json | undefined,
    readonly key: string,
    readonly pattern: string,
    protected readonly usage: Usage,
    private readonly origin: string,
    private readonly pointer: string,
  ) {
    super();
  }

  get at(): string {
    return `${this.origin}${this.pointer}`.trim() || "/";
  }

  keys(): string[] {
    return isJsonObject(this.value) ? Object.keys(this.value) : [];
  }

  untaken(): Field[] {
    const { value, pattern, usage } = this;
    if (Array.isArray(value)) return usage.has(`${pattern}/*`) ? [] : this.items();
    if (!isJsonObject(value)) return [];
    const keys = Object.keys(value).filter(
      (key) => mayHoldNumber(value[key]) && !usage.has(pattern + pointerStep(key)),
    );
    return keys.map((key) => this.child(key));
  }

  protected child(key: string | number): Field {
    const { value, usage, origin } = this;
    if (typeof key === "number") {
      const item = Array.isArray(value) ? value[key] : undefined;
      return new JsonField(item, this.key, `${this.pattern}/*`, usage, origin, `${this.pointer}/${key}`);
    }
    const written = this.keyAsWritten(key);
    const member = written !== undefined && isJsonObject(value) ? value[written] : undefined;
    const step = pointerStep(written ?? key);
    return new JsonField(member, written ?? key, this.pattern + step, usage, origin, this.pointer + step);
  }

  private keyAsWritten(key: string): string | undefined {
    const { value } = this;
    if (!isJsonObject(value)) return undefined;
    if (Object.hasOwn(value, key)) return key;
    const folded = foldKey(key);
    return Object.keys(value).find((written) => foldKey(written) === folded);
  }
}

/** Each value of the block, whole. */
function valuesOf(block: JsonBlock, usage: Usage): Field[] {
  return block.values.map((found) => new JsonField(found.value, "", "", usage, originOf(block, found), ""));
}

function recordsIn(field: Field): Field[] {
  if (Array.isArray(field.value)) return field.items();
  if (!isDatasetReply(field.value)) return [field];
  const items = field.get("rows").items();
  return items.map((item) => item.get("row"));
}

function asPeers(records: Field[]): Field[] {
  for (const record of records) record.peers = records;
  return records;
}

/** The values of a JSON block, with top-level arrays opened. */
export function jsonRecords(block: JsonBlock, usage: Usage): Field[] {
  return asPeers(valuesOf(block, usage).flatMap(recordsIn));
}
