import { createHash } from "node:crypto";
import type { Mapping } from "@/lib/results/mapping";
import { wordsOf } from "./names/words";
import { COMMONPLACE_WORDS } from "./vocabulary/conditions";
import { SHAPE } from "./vocabulary/thresholds";

export function shapeOf(patterns: string[]): string {
  return createHash("sha256").update(patterns.toSorted().join("\n")).digest("hex").slice(0, 16);
}

function isDistinctive(pattern: string): boolean {
  return wordsOf(pattern.replaceAll("/", " ").replace(/tok(en)?s? (s|sec)\b/i, "tps")).some(
    (word) => !COMMONPLACE_WORDS.has(word),
  );
}

/** From 0, for a mapping of some other script, to 1. */
function fitOf(mapping: Mapping, patterns: Set<string>): number {
  const known = Object.keys(mapping.fields);
  const shared = known.filter((pattern) => patterns.has(pattern));
  const overlap = shared.length / (known.length + patterns.size - shared.length);
  const figures = known.filter((pattern) => mapping.fields[pattern]?.as === "metric");
  const keepsFigures = figures.filter((pattern) => patterns.has(pattern)).length >= figures.length / 2;
  const distinctive = shared.filter(isDistinctive).length;
  const isTelling =
    distinctive >= 2 || (overlap >= SHAPE.closeOverlap && (distinctive >= 1 || shared.length >= SHAPE.manyFields));
  return keepsFigures && isTelling && overlap >= SHAPE.overlap ? overlap : 0;
}

/** The remembered mapping that was made for this file's script, if any was. The earlier wins a tie. */
export function recall(remembered: Mapping[], patterns: string[]): Mapping | null {
  const shape = shapeOf(patterns);
  const present = new Set(patterns);
  let [best, bestFit]: [Mapping | null, number] = [null, 0];
  for (const mapping of remembered) {
    const fit = mapping.shape === shape ? 1 : fitOf(mapping, present);
    if (fit > bestFit) [best, bestFit] = [mapping, fit];
  }
  return best;
}
