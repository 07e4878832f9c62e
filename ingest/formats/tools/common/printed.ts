import { type Line, placeIn, type TextBlock } from "@/ingest/decode/block";
import { parseNumber } from "@/ingest/decode/tables/numbers";
import type { DraftMeasurement } from "@/ingest/draft";
import type { MetricId } from "@/lib/metrics/metrics";
import type { Source } from "@/lib/results/reading";

/** A value found in running text. `number` is null where the text is not one. */
export interface Printed {
  number: number | null;
  source: Source;
}

export type Traits = Omit<DraftMeasurement, "metric" | "value" | "stats" | "source">;

export function placeOf(block: TextBlock, line: Line): string {
  return placeIn(block, `line ${line.number}`);
}

export function printedAt(block: TextBlock, line: Line, key: string, written: string): Printed {
  return { number: parseNumber(written), source: { at: placeOf(block, line), key, written } };
}

export function measurePrinted(
  metric: MetricId,
  printed: Printed | undefined,
  traits: Traits,
): DraftMeasurement | null {
  if (!printed || printed.number === null) return null;
  return { metric, value: printed.number, source: printed.source, ...traits };
}
