import type { Settings } from "../results/reading";
import { groupBy } from "../util/collections";
import type { Setup } from "./setup";

/** A command line is compared flag by flag, so that only the flags that differ are shown. */
function piecesOf(settings: Settings): string[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    if (value.startsWith("--")) return value.split(/ (?=--)/);
    return value === "true" ? key : `${key}=${value}`;
  });
}

/** For setups alike in all but settings: what sets each apart, the rarest first. */
function distinctSettings(siblings: Settings[]): string[] {
  if (siblings.length === 1) return [""];
  const pieces = siblings.map(piecesOf);
  const holders = new Map<string, number>();
  for (const piece of pieces.flat()) holders.set(piece, (holders.get(piece) ?? 0) + 1);
  const count = (piece: string): number => holders.get(piece) ?? 0;
  return pieces.map((own) =>
    own
      .filter((piece) => count(piece) < siblings.length)
      .sort((a, b) => count(a) - count(b))
      .join(", "),
  );
}

/** Fills in `distinct` for each of these setups. */
export function markDistinct(setups: Setup[]): void {
  for (const siblings of groupBy(setups, ({ model_id, quant, host_id, engine }) =>
    [model_id, quant, host_id, engine].join("\n"),
  ).values()) {
    const labels = distinctSettings(siblings.map(({ settings }) => settings));
    for (const [index, setup] of siblings.entries()) setup.distinct = labels[index] ?? "";
  }
}
