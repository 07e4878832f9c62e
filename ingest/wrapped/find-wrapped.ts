import type { Field } from "../field";
import { bestFormat, type Format } from "../formats/format";

/** An object that holds a tool's records, somewhere below it. */
export interface Wrapper {
  /** Its other scalars, those of a `config` and the like included. */
  fields: Field[];
  records: number;
}

export interface Wrapped {
  record: Field;
  /** From the innermost outwards. */
  wrappers: Wrapper[];
}

export interface WrappedRecord extends Wrapped {
  /** Null: the record is missing, and `record` is the empty place for it. */
  format: Format | null;
}

interface Search {
  formats: Format[];
  shapes: Map<string, Format | null>;
  /** The keys under which some object holds null. */
  emptyKeys: Set<string>;
  /** The keys under which records lie, once they are known. */
  recordKeys: Set<string>;
}

const DEEPEST = 5;
/** Asking every format about an object is costly, and a wrapper has few kinds of them. */
const MAX_SHAPES = 500;

function scalarsIn(field: Field): Field[] {
  if (typeof field.value !== "object") return [field];
  return field.children().concat(field.items()).flatMap(scalarsIn);
}

export function fieldsOf({ wrappers }: Wrapped): Field[] {
  return wrappers.flatMap(({ fields }) => fields);
}

function recordsIn(field: Field, search: Search, depth: number): WrappedRecord[] {
  const { formats, shapes } = search;
  if (field.value === null) {
    search.emptyKeys.add(field.key);
    return search.recordKeys.has(field.key) ? [{ record: field, format: null, wrappers: [] }] : [];
  }
  if (typeof field.value !== "object" || depth > DEEPEST) return [];
  if (Array.isArray(field.value)) {
    const holdsObjects = field.value.some((item) => typeof item === "object");
    return holdsObjects ? field.items().flatMap((item) => recordsIn(item, search, depth + 1)) : [];
  }
  const shape = field.keys().join("\n");
  if (depth > 0 && !shapes.has(shape) && shapes.size < MAX_SHAPES) shapes.set(shape, bestFormat(field, formats));
  const format = depth > 0 && shapes.get(shape);
  if (format) return [{ record: field, format, wrappers: [] }];
  const members = field.children().map((child) => ({ child, found: recordsIn(child, search, depth + 1) }));
  const records = members.flatMap(({ found }) => found);
  if (records.length === 0) return [];
  const fields = members.flatMap(({ child, found }) => (found.length === 0 ? scalarsIn(child) : []));
  const wrapper = { fields: fields.filter(({ present }) => present), records: records.length };
  for (const { wrappers } of records) wrappers.push(wrapper);
  return records;
}

/** The records of known tools that lie inside these values, and the places where one is null, each with the objects around it. */
export function findWrapped(values: Field[], formats: Format[]): WrappedRecord[] {
  const search: Search = { formats, shapes: new Map(), emptyKeys: new Set(), recordKeys: new Set() };
  const found = values.flatMap((value) => recordsIn(value, search, 0));
  for (const { record } of found) if (search.emptyKeys.has(record.key)) search.recordKeys.add(record.key);
  return search.recordKeys.size === 0 ? found : values.flatMap((value) => recordsIn(value, search, 0));
}
