import type { Field } from "../field";
import { bestFormat, type Format } from "../formats/format";

/** An object that holds a tool's records, somewhere below it. */
export interface Wrapper {
  /** Its other scalars, those of a `config` and the like included. */
  fields: Field[];
  records: number;
}

export interface WrappedRecord {
  record: Field;
  format: Format;
  /** From the innermost outwards. */
  wrappers: Wrapper[];
}

const DEEPEST = 5;
/** Asking every format about an object is costly, and a wrapper has few kinds of them. */
const MOST_SHAPES = 500;

function scalarsIn(field: Field): Field[] {
  if (typeof field.value !== "object") return [field];
  return field.children().concat(field.items()).flatMap(scalarsIn);
}

/** The records of known tools that lie inside this value, each with the objects around it. */
export function findWrapped(
  field: Field,
  formats: Format[],
  shapes: Map<string, Format | null>,
  depth = 0,
): WrappedRecord[] {
  if (typeof field.value !== "object" || field.value === null || depth > DEEPEST) return [];
  if (Array.isArray(field.value)) {
    const holdsObjects = field.value.some((item) => typeof item === "object");
    return holdsObjects ? field.items().flatMap((item) => findWrapped(item, formats, shapes, depth + 1)) : [];
  }
  const shape = field.keys().join("\n");
  if (depth > 0 && !shapes.has(shape) && shapes.size < MOST_SHAPES) shapes.set(shape, bestFormat(field, formats));
  const format = depth > 0 && shapes.get(shape);
  if (format) return [{ record: field, format, wrappers: [] }];
  const members = field.children().map((child) => ({ child, found: findWrapped(child, formats, shapes, depth + 1) }));
  const records = members.flatMap(({ found }) => found);
  if (records.length === 0) return [];
  const fields = members.flatMap(({ child, found }) => (found.length === 0 ? scalarsIn(child) : []));
  const wrapper = { fields: fields.filter(({ present }) => present), records: records.length };
  for (const { wrappers } of records) wrappers.push(wrapper);
  return records;
}
