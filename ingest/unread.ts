import type { Unread } from "@/lib/results/reading";
import { looksNumeric } from "./decode/tables/numbers";
import type { Field, Usage } from "./field";

const SAMPLES = 3;

/** The numeric fields below these records that no reader took, grouped by path pattern. */
export function unreadIn(records: Field[], usage: Usage): Unread[] {
  const found = new Map<string, Unread>();
  const visit = (field: Field): void => {
    if (field.pattern !== "" && usage.has(field.pattern)) return;
    if (field.isNested) {
      field.untaken().forEach(visit);
      return;
    }
    const { value } = field;
    if (typeof value === "number" || (typeof value === "string" && looksNumeric(value))) {
      const entry = found.get(field.pattern) ?? { path: field.pattern, count: 0, samples: [] };
      found.set(field.pattern, entry);
      entry.count += 1;
      if (entry.samples.length < SAMPLES) entry.samples.push(String(value));
    }
  };
  records.forEach(visit);
  return [...found.values()];
}
