import type { Slot } from "../tree/tree";
import { STREAM_INDEX } from "../vocabulary/conditions";
import type { Field } from "./inquiry";
import { hintOf, ownName } from "./named-conditions";

/** Whether a field says which of several streams a record is, as `worker: 0` does. Levels of load skip numbers. */
export function numbersStreams(field: Field): boolean {
  const name = ownName(field);
  if (!field.varies || !STREAM_INDEX.test(name) || /s$/i.test(field.slot.keys.at(-1) ?? "")) return false;
  const values = new Set(field.numbers);
  return name.includes(" ") || values.has(0) || [1, 2, 3].every((index) => values.has(index));
}

/** The records of single streams inherit their level's concurrency, but none of their figures is a sum. */
export function withStreamRecords(fields: Field[]): Field[] {
  const placeOf = ({ pattern }: Slot): string => pattern.slice(0, pattern.lastIndexOf("/") + 1);
  const levels = new Set(
    fields.filter((field) => hintOf(field)?.hint === "concurrency").map(({ slot }) => placeOf(slot)),
  );
  if (levels.size === 0) return fields;
  const numbered = new Set(fields.filter(numbersStreams).map(({ slot }) => placeOf(slot)));
  return fields.map((field) => {
    const { sense, slot } = field;
    const place = placeOf(slot);
    const isOfStream = numbered.has(place) || (/\/(lanes|requests)\/\*\/$/.test(place) && !levels.has(place));
    const isOpen = sense.scope === null && /^(rate|time)$/.test(sense.quantity ?? "");
    // A flat table may repeat the level's figures in every stream's row.
    const mayBeOfLevel = levels.has(place) && /total|overall|throughput|wall/.test(sense.name);
    return isOfStream && isOpen && !mayBeOfLevel ? { ...field, sense: { ...sense, scope: "stream" } } : field;
  });
}
