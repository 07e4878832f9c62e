import { expect, it } from "vitest";
import { countCodes, markMisses } from "./misses";

it("counts each of 300 facets under the filters on all the others", () => {
  // Setup 0 passes every filter, setup 1 fails only the last, and setup 2 fails the last two.
  const codesOf = (facet) => [0, Number(facet === 299), Number(facet >= 298)];
  const misses = new Int32Array(3);
  for (let facet = 0; facet < 300; facet++) markMisses(misses, facet, codesOf(facet), Uint8Array.of(1, 0));
  const counts = (facet) => [...countCodes(misses, facet, codesOf(facet), 2)];
  expect([counts(0), counts(298), counts(299)]).toEqual([
    [1, 0],
    [1, 0],
    [1, 1],
  ]);
});
