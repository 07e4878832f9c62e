import { ALLOCATION_PER_STREAM, COUNT_FILLER, type Hint, NUMBER_NAMES } from "../vocabulary/conditions";
import { cachedByText, wordsOf } from "./words";

export interface RankedHint {
  hint: Hint;
  /** Lower is more trusted. */
  rank: number;
}

/** The condition that a number of this name would be. */
export const numberHint = cachedByText((key): RankedHint | null => {
  const words = wordsOf(key);
  if (ALLOCATION_PER_STREAM.test(words.join(" "))) return null;
  const name = words.filter((word) => !COUNT_FILLER.has(word)).join(" ");
  const rank = NUMBER_NAMES.findIndex(([, spelling]) => spelling.test(name));
  const hint = NUMBER_NAMES[rank]?.[0];
  return hint ? { hint, rank: words.includes("actual") ? rank - 0.5 : rank } : null;
});
