import type { Entry, Leaf, Slot, Tree } from "../tree/tree";
import { REQUEST_END, REQUEST_START } from "../vocabulary/figures";
import { nameOf } from "../words/words";

/** Requests in turn take no longer together than the time from the first to the last. Clocks may be rounded. */
export const OVERLAP = 1.5;

function clockOf({ value, amount }: Leaf): number {
  if (amount) return amount.number;
  const written = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?/.exec(String(value))?.[0];
  return written ? Date.parse(`${written.replace(" ", "T")}Z`) : Number.NaN;
}

function fieldsNamed(tree: Tree, spelling: RegExp): Set<Slot> {
  return new Set([...tree.slots.values()].filter(({ keys }) => spelling.test(nameOf(keys.at(-1) ?? ""))));
}

function overlap(spans: [number, number][]): boolean {
  let [first, last, together] = [Infinity, -Infinity, 0];
  for (const [start, end] of spans)
    [first, last, together] = [Math.min(first, start), Math.max(last, end), together + end - start];
  // Rows that all repeat their test's start and end say nothing about each other.
  return together > OVERLAP * (last - first) && new Set(spans.map(String)).size > spans.length / 2;
}

/** The records whose own start and end times show that they ran at the same time as their neighbours. */
export function overlappingRecords(tree: Tree): Entry[] {
  const [starts, ends] = [fieldsNamed(tree, REQUEST_START), fieldsNamed(tree, REQUEST_END)];
  if (starts.size === 0 || ends.size === 0) return [];
  const spanOf = ({ leaves }: Entry): [number, number][] => {
    const [start, end] = [starts, ends].map((fields) => leaves.find(({ slot }) => fields.has(slot)));
    return start && end && clockOf(start) > 0 && clockOf(end) > clockOf(start) ? [[clockOf(start), clockOf(end)]] : [];
  };
  return tree.entries.flatMap(({ children }) => {
    const records = children.filter(({ kind }) => kind !== "part");
    return overlap(records.flatMap(spanOf)) ? records : [];
  });
}
