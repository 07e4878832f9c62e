/** After Okabe and Ito, whose hues stay apart under colour blindness. `app/globals.css` has the same, and lighter ones for dark. */
export const PALETTE = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#b8589a",
  "#b07d00",
  "#3a9bd1",
  "#5b4bc4",
  "#5f6670",
] as const;

/**
 * Gives each setup, oldest first, the colour least used by its model, then by its host: those are the setups that it
 * will be drawn beside. Later setups never change an earlier one's colour.
 */
export function colourAssigner(): (model: string, host: string) => number {
  const uses = new Map<string, number[]>();
  const usesOf = (key: string): number[] =>
    uses.get(key) ??
    (uses
      .set(
        key,
        PALETTE.map(() => 0),
      )
      .get(key) as number[]);
  return (model, host) => {
    const counts = [usesOf(`model ${model}`), usesOf(`host ${host}`), usesOf("all")] as const;
    const scores = PALETTE.map((_, colour) => counts.reduce((score, count) => score * 1e5 + (count[colour] ?? 0), 0));
    const colour = scores.indexOf(Math.min(...scores));
    for (const count of counts) count[colour] = (count[colour] ?? 0) + 1;
    return colour;
  };
}
