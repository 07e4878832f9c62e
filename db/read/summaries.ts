import { currentResults, type Summary, summarise } from "@/lib/summary/summary";
import type { Db } from "../connection";
import type { IndexedSetup } from "../memory/indexed-setup";
import { runsOfSetup } from "./stored-runs";

/** No summary has this key. */
const NONE = 0;

/** The stored summary of a setup's results in these uploads, or in all. Null for several but not all of its uploads. */
export function summaryKeyOf({ row }: IndexedSetup, uploads: string[]): number | null {
  const own = uploads.length === 0 ? row.uploads : row.uploads.filter((id) => uploads.includes(id));
  if (own.length === row.uploads.length) return row.summary_key ?? NONE;
  return own.length > 1 ? null : (row.upload_summaries[row.uploads.indexOf(own[0] ?? "")] ?? NONE);
}

/** For where none is stored. */
export function workOutSummary(db: Db, setup: IndexedSetup, uploads: string[]): Summary {
  return summarise(currentResults(runsOfSetup(db, setup.key, uploads)));
}

/** Some setups by the keys of their stored summaries, those keys as JSON, and the setups that have none stored. */
export function summariesOf(
  setups: IndexedSetup[],
  uploads: string[],
): { stored: Map<number, IndexedSetup>; keys: string; unstored: IndexedSetup[] } {
  const [stored, unstored] = [new Map<number, IndexedSetup>(), [] as IndexedSetup[]];
  for (const setup of setups) {
    const key = summaryKeyOf(setup, uploads);
    if (key === null) unstored.push(setup);
    else if (key !== NONE) stored.set(key, setup);
  }
  return { stored, keys: JSON.stringify([...stored.keys()]), unstored };
}
