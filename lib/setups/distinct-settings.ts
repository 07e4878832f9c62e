import type { Settings } from "../results/reading";
import type { Setup } from "./setup";

/** A command line is compared flag by flag, so that only the flags that differ are shown. */
function piecesOf(settings: Settings): string[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    if (value.startsWith("--")) return value.split(/ (?=--)/);
    return value === "true" ? key : `${key}=${value}`;
  });
}

type Named = Pick<Setup, "model_id" | "quant" | "host_id" | "engine" | "settings">;

/** How many setups have each setting, among those that are alike in all but settings. */
export interface SettingCounts {
  count(setup: Named, change: 1 | -1): void;
  /** What sets a counted setup apart, the rarest first. */
  distinctOf(setup: Named): string;
}

function namesOf({ model_id, quant, host_id, engine }: Named): string {
  return [model_id, quant, host_id, engine].join("\n");
}

export function settingCounts(): SettingCounts {
  const counts = new Map<string, number>();
  const countOf = (key: string): number => counts.get(key) ?? 0;
  return {
    count(setup, change) {
      const names = namesOf(setup);
      for (const key of [names, ...piecesOf(setup.settings).map((piece) => `${names}\n${piece}`)]) {
        if (countOf(key) + change === 0) counts.delete(key);
        else counts.set(key, countOf(key) + change);
      }
    },
    distinctOf(setup) {
      const names = namesOf(setup);
      return piecesOf(setup.settings)
        .map((piece) => ({ piece, holders: countOf(`${names}\n${piece}`) }))
        .filter(({ holders }) => holders < countOf(names))
        .sort((a, b) => a.holders - b.holders)
        .map(({ piece }) => piece)
        .join(", ");
    },
  };
}

/** Fills in `distinct` for each of these setups. */
export function markDistinct(setups: Setup[]): void {
  const counts = settingCounts();
  for (const setup of setups) counts.count(setup, 1);
  for (const setup of setups) setup.distinct = counts.distinctOf(setup);
}
