import { extent, median } from "simple-statistics";
import type { MetricId } from "@/lib/metrics/metrics";
import { groupBy } from "@/lib/util/collections";
import type { Entry } from "../tree/tree";
import { FACTOR } from "../vocabulary/thresholds";
import type { Check } from "./contradictions";
import { centreIn, type Measured } from "./measurements";
import { setupKey } from "./setups";
import { placeOf, type Recorded } from "./summaries";

/** A test of a finished reading as a whole. */
export interface FileCheck extends Omit<Check, "fails"> {
  failing(recorded: Recorded[]): Recorded[];
}

/** The column, or else the titled section, that a record stands in. */
function partOf(entry: Entry): Entry {
  const [title] = entry.leaves;
  const isPart = title?.slot.kind === "heading" || title?.slot.pattern.startsWith("{column}");
  return isPart || !entry.parent ? entry : partOf(entry.parent);
}

/** The records that would be pooled although their parts disagree. Rows of one list are trials, however they scatter. */
function farApart(recorded: Recorded[], metric: MetricId): Recorded[] {
  const speedOf = ({ point }: Recorded): number =>
    centreIn(
      (point.measurements as Measured[]).filter(({ evidence }) => evidence !== "guessed"),
      metric,
    ) ?? 0;
  const ranked = recorded.filter(
    (record) =>
      speedOf(record) &&
      record.point.phase !== "cold" &&
      !record.point.cached_tokens &&
      (record.point.concurrency || !record.point.many_streams),
  );
  const pools = groupBy(ranked, (record) =>
    [setupKey(record.run), placeOf(record), record.point.input_tokens, record.point.output_tokens].join(),
  );
  return [...pools.values()].flatMap((pool) => {
    const parts = [...groupBy(pool, ({ entry }) => partOf(entry)).values()].flatMap((own) => [
      ...groupBy(own, ({ leaf }) => leaf?.slot).values(),
    ]);
    const [least, most] = extent(parts.map((own) => median(own.map(speedOf))));
    return most > FACTOR.wellAbove * least ? pool : [];
  });
}

export const FILE_CHECKS: FileCheck[] = [
  {
    name: "parts-far-apart",
    reason: "Another part of the file gives a very different speed for the same setup and load, and nothing says why.",
    failing: (recorded) =>
      (["decode_tps", "e2e_tps", "output_tps"] as const).flatMap((speed) => farApart(recorded, speed)),
  },
  {
    name: "prompts-far-apart",
    reason: "Another part of the file gives a very different prefill speed, so its prompt or its setup was another.",
    metrics: ["prefill_tps", "ttft_s"],
    failing: (recorded) => farApart(recorded, "prefill_tps"),
  },
];
