/** What a reading rests on, the weakest first. */
export const EVIDENCE = ["guessed", "confirmed", "proven", "stated"] as const;
export type Evidence = (typeof EVIDENCE)[number];

export function weakest(first: Evidence, second: Evidence): Evidence {
  return EVIDENCE.indexOf(first) <= EVIDENCE.indexOf(second) ? first : second;
}

export function isGuess({ evidence }: { evidence: Evidence }): boolean {
  return evidence === "guessed";
}
