import { extent } from "simple-statistics";
import { groupBy } from "@/lib/util/collections";
import { classOf } from "@/lib/workload/workload";
import { centreOf, type Measured } from "./infer/apply/measurements";
import { setupKey } from "./infer/apply/setups";
import type { Inferred } from "./infer/read-unknown";
import { FACTOR } from "./infer/vocabulary/thresholds";

function levelsIn({ runs }: Inferred): { level: string; load: unknown; value: number }[] {
  return runs.flatMap(({ points }) =>
    points.flatMap(({ concurrency: load, input_tokens, phase, measurements }) =>
      (measurements as Measured[]).map((figure) => ({
        level: [figure.metric, load ?? 1, classOf(input_tokens ?? null), phase].join(),
        load,
        value: centreOf(figure) ?? NaN,
      })),
    ),
  );
}

/**
 * Whether a reading with the file's text only adds to one without. It has the same setups and confirmed fields, agrees
 * with the tables where it measures the same, and leaves no load to be assumed where they state one.
 */
export function addsTo(tables: Inferred, whole: Inferred): boolean {
  if (whole === tables) return false;
  const setupsIn = ({ runs }: Inferred): number => new Set(runs.map(setupKey)).size;
  const confirmedIn = ({ fields }: Inferred): number =>
    fields.filter(({ evidence }) => evidence === "confirmed").length;
  const known = levelsIn(tables);
  const ranges = new Map(
    [...groupBy(known, ({ level }) => level)].map(([level, own]) => [level, extent(own.map(({ value }) => value))]),
  );
  const hasLoads = known.some(({ load }) => Number(load) > 1);
  const fits = ({ level, load, value }: (typeof known)[number]): boolean => {
    const [least, most] = ranges.get(level) ?? [];
    return least === undefined || most === undefined
      ? Boolean(load) || !hasLoads
      : !(value * FACTOR.noise < least || value > FACTOR.noise * most);
  };
  return (
    setupsIn(whole) === setupsIn(tables) && confirmedIn(whole) >= confirmedIn(tables) && levelsIn(whole).every(fits)
  );
}
