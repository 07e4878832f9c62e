import { median } from "simple-statistics";
import type { Slot } from "../tree/tree";
import { STREAM_INDEX } from "../vocabulary/conditions";
import { type Field, levelAt } from "./inquiry";
import { hintOf, ownName } from "./named-conditions";
import { GROWTH } from "./sums";

const MOST_TRIED = 4;

/** Whether a field says which of several streams a record is, as `worker: 0` does. Levels of load skip numbers. */
export function numbersStreams(field: Field): boolean {
  const name = ownName(field);
  if (!field.varies || !STREAM_INDEX.test(name) || /s$/i.test(field.slot.keys.at(-1) ?? "")) return false;
  const values = new Set(field.numbers);
  return name.includes(" ") || values.has(0) || [1, 2, 3].every((index) => values.has(index));
}

function placeOf({ pattern }: Slot): string {
  return pattern.slice(0, pattern.lastIndexOf("/") + 1);
}

/** A field's values at each level of load, from the lowest level up. */
function valuesByLevel(field: Field, load: Field): [number, number[]][] {
  const levels = new Map<number, number[]>();
  for (const { entry, amount } of field.slot.leaves) {
    const level = levelAt(load, entry);
    if (!level || !amount) continue;
    if (!levels.has(level)) levels.set(level, []);
    levels.get(level)?.push(amount.number);
  }
  return [...levels].sort(([a], [b]) => a - b);
}

/**
 * Whether the records that hold this count of tokens are single requests although nothing numbers them: each level has
 * at least one for every stream, and neither their tokens nor their speeds rise with the load.
 */
function listsRequests(count: Field, load: Field, fields: Field[]): boolean {
  const beside = fields.filter(({ slot }) => placeOf(slot) === placeOf(count.slot));
  const isOfLevel = (field: Field): boolean =>
    field.sense.stat !== null ||
    field.sense.quantity === "request_rate" ||
    /^(requests|total_output_tokens)$/.test(hintOf(field)?.hint ?? "");
  const levels = valuesByLevel(count, load);
  if (beside.some(isOfLevel) || levels.some(([level, values]) => values.length < level)) return false;
  const rises = (field: Field): boolean => {
    const [first = 0, ...rest] = valuesByLevel(field, load).map(([, values]) => median(values));
    return rest.some((value) => value > GROWTH * first);
  };
  const speeds = beside.filter(({ sense }) => sense.quantity === "rate" && sense.scope === null);
  return (levels.at(-1)?.[0] ?? 0) > 1 && ![count, ...speeds].some(rises);
}

/** Where a file states one load and gives its sum once, a list of at least that many records is of its requests. */
function isListedUnderSum(count: Field, loads: Field[], fields: Field[]): boolean {
  const [load, other] = loads;
  const isSum = ({ sense }: Field): boolean => sense.quantity === "rate" && sense.scope === "all";
  const sums = fields.filter(isSum);
  return (
    load?.slot.leaves.length === 1 &&
    other === undefined &&
    sums.length > 0 &&
    sums.every(({ slot }) => slot.leaves.length === 1) &&
    count.slot.leaves.length > (load.numbers[0] ?? Infinity) &&
    fields.every(({ slot, sense }) => placeOf(slot) !== placeOf(count.slot) || sense.stat === null)
  );
}

/** The records of single streams inherit their level's concurrency, but none of their figures is a sum. */
export function withStreamRecords(fields: Field[]): Field[] {
  const loads = fields.filter((field) => hintOf(field)?.hint === "concurrency");
  const levels = new Set(loads.map(({ slot }) => placeOf(slot)));
  if (levels.size === 0) return fields;
  const counts = fields
    .filter((field) => /^(output|bare)_tokens$/.test(hintOf(field)?.hint ?? ""))
    .slice(0, MOST_TRIED);
  const unnumbered = counts.filter((count) =>
    loads.slice(0, MOST_TRIED).some((load) => listsRequests(count, load, fields)),
  );
  const listed = counts.filter((count) => isListedUnderSum(count, loads, fields));
  const numbered = new Set(
    [...fields.filter(numbersStreams), ...unnumbered, ...listed].map(({ slot }) => placeOf(slot)),
  );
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
