import type { Origin } from "@/lib/results/reading";
import { groupBy, unique } from "@/lib/util/collections";
import type { Label } from "../paths/labels";
import type { PlacedRun } from "../source";

/** A label of one run, and where it stands. */
export interface PlacedLabel extends Label {
  origin: Origin;
  /** A folder's label holds for all that lies in it, a file's only for its own setup. */
  ofFolder: boolean;
  /** Its folder has a date or a count in its name, or its file is a step of a described suite. */
  ofCampaign: boolean;
}

export type Labelled = PlacedRun & { labels: PlacedLabel[] };

/** These name a test, and so count only where nothing else differs. */
const PHASE = /^(prefill|decode|pp|tg)$/;

/** Equal for runs with the same labels. */
export function kindOf({ labels }: Pick<Labelled, "labels">): string {
  return labels.map(({ key }) => key).join();
}

/** The key of a counted word without its number. */
export function stemKey({ stem }: Label): string {
  return `#${stem}`;
}

/** `base-1`, `base-2` and `base-3` count the tries. `batch-1` and `batch-2`, or `size-8` and `size-32`, do not. */
function countsTries(ofOneStem: PlacedLabel[], mayBeTries: boolean): boolean {
  const numbers = unique(ofOneStem.map(({ number }) => number ?? 1)).sort((a, b) => a - b);
  const [least = 0, most = 0, isBare] = [numbers[0], numbers.at(-1), ofOneStem[0]?.stem === ""];
  const isCount = numbers.length > 1 ? most - least < 2 * numbers.length : isBare && least < 10;
  return (
    isCount && (isBare || mayBeTries) && !ofOneStem.some(({ lasting, setting }) => lasting || setting[0] !== "variant")
  );
}

/** The labels that some of these runs have and others lack. `mayBeTries`: their figures are near enough to be repeats. */
export function differing(runs: Labelled[], counts: (label: PlacedLabel) => boolean, mayBeTries = true): PlacedLabel[] {
  const all = [...new Map(runs.map((run) => [kindOf(run), run.labels.filter(counts)])).values()];
  const bare = all.map((labels) => labels.filter(({ text }) => !PHASE.test(text)));
  const countOf = (kinds: PlacedLabel[][]): number => unique(kinds.map((labels) => kindOf({ labels }))).length;
  const kinds = countOf(bare) === countOf(all) ? bare : all;
  const holders = (keyOf: (label: PlacedLabel) => string): Map<string, PlacedLabel[]> =>
    groupBy(
      kinds.flatMap((labels) => [...new Map(labels.map((label) => [keyOf(label), label])).values()]),
      keyOf,
    );
  const found = [...holders(({ key }) => key).values()].filter((own) => own.length < kinds.length).flat();
  const byStem = holders(stemKey);
  return [...groupBy(found, stemKey)].flatMap(([key, own]) => {
    if (!countsTries(own, mayBeTries)) return own;
    // Once its numbers go, a counted word still differs from a name that lacks it.
    return own[0]?.stem && (byStem.get(key)?.length ?? 0) < kinds.length ? { ...own[0], key } : [];
  });
}
