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

/** The colour least used in the first of some groups, then in the next. Each group counts its uses of each colour. */
export function leastUsedColour(groups: number[][]): number {
  let candidates = PALETTE.map((_, colour) => colour);
  for (const uses of groups) {
    const least = Math.min(...candidates.map((colour) => uses[colour] ?? 0));
    candidates = candidates.filter((colour) => uses[colour] === least);
  }
  return candidates[0] ?? 0;
}
