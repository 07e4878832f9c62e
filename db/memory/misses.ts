/**
 * By a setup's key, which filters it fails: 0 for none, a facet's number plus one where that is the only one, else
 * `RULED_OUT`. Counting needs no more than that, so there can be any number of facets.
 */
export type Misses = Int32Array;

export const RULED_OUT = -1;

/** `codes` has each setup's value of the facet, and `passes` a 1 for each value that is asked for. */
export function markMisses(misses: Misses, facet: number, codes: number[], passes: Uint8Array): void {
  for (let key = 0; key < codes.length; key++)
    if (passes[codes[key] ?? 0] === 0) misses[key] = misses[key] === 0 ? facet + 1 : RULED_OUT;
}

/** Rules out all but these setups, and returns the same array. */
export function admitOnly(misses: Misses, keys: Int32Array): Misses {
  const before = misses.slice();
  misses.fill(RULED_OUT);
  for (let at = 0; at < keys.length; at++) misses[keys[at] as number] = before[keys[at] as number] as number;
  return misses;
}

/** For each value of a facet, how many setups have it and pass all other filters. */
export function countCodes(misses: Misses, facet: number, codes: number[], values: number): Int32Array {
  const counts = new Int32Array(values);
  for (let key = 0; key < codes.length; key++) {
    const code = codes[key] as number;
    if (misses[key] === 0 || misses[key] === facet + 1) counts[code] = (counts[code] as number) + 1;
  }
  return counts;
}
