import { unitFactor } from "@/lib/metrics/units";
import type { Role } from "@/lib/results/mapping";
import { parseName } from "../names/parse-name";
import { nameOf } from "../names/words";
import type { Entry, Leaf, Slot, Tree } from "../tree/tree";
import { REQUEST_END, REQUEST_START, WHOLE_TEST_TIME } from "../vocabulary/figures";
import { factorOf } from "./measurements";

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

/** The seconds that a leaf gives as the time of a whole test, if it does. */
function wallSecondsOf({ slot, amount }: Leaf): number | undefined {
  if (!amount || slot.kind !== "value") return undefined;
  const { name, unit } = parseName(slot.keys.slice(-1));
  return WHOLE_TEST_TIME.test(name) ? amount.number * (unitFactor(unit ?? "", "s") ?? Number.NaN) : undefined;
}

/** The records whose times add up to more than the time given above them for the whole test. */
export function crowdedRecords(tree: Tree, roleOf: (slot: Slot) => Role | null): Entry[] {
  const timesByParent = new Map<Entry, Map<Slot, [Entry, number][]>>();
  for (const slot of tree.slots.values()) {
    const role = roleOf(slot);
    if (role?.as !== "metric" || role.metric !== "e2e_s" || role.stat) continue;
    for (const leaf of slot.leaves) {
      const { entry, amount } = leaf;
      if (!amount || entry.kind !== "item" || !entry.parent) continue;
      const lists = timesByParent.get(entry.parent) ?? new Map<Slot, [Entry, number][]>();
      const times = lists.get(slot) ?? [];
      times.push([entry, amount.number * (factorOf({ leaf, role }) ?? 0)]);
      timesByParent.set(entry.parent, lists.set(slot, times));
    }
  }
  return [...timesByParent].flatMap(([parent, lists]) => {
    const walls = parent.leaves.flatMap((leaf) => wallSecondsOf(leaf) || []);
    return [...lists.values()].flatMap((times) => {
      const longest = times.reduce((most, [, time]) => Math.max(most, time), 0);
      const together = times.reduce((sum, [, time]) => sum + time, 0);
      // A time that the longest request does not fit into is one request's, or a mean.
      const isCrowded = walls.length > 0 && walls.every((wall) => wall >= longest && together > OVERLAP * wall);
      if (!isCrowded) return [];
      return lists.size === 1 ? [parent] : times.map(([entry]) => entry);
    });
  });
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
