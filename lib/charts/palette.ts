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
 * Gives each setup, oldest first, the colour least used in the first of its groups, then in the next: they hold the
 * setups that it will be drawn beside. A new setup never changes an earlier one's colour.
 */
export function colourAssigner(): (groups: string[]) => number {
  const uses = new Map<string, number[]>();
  const usesOf = (group: string): number[] => {
    const counts = uses.get(group) ?? PALETTE.map(() => 0);
    uses.set(group, counts);
    return counts;
  };
  return (groups) => {
    const counts = groups.map(usesOf);
    let candidates = PALETTE.map((_, colour) => colour);
    for (const count of counts) {
      const least = Math.min(...candidates.map((colour) => count[colour] ?? 0));
      candidates = candidates.filter((colour) => count[colour] === least);
    }
    const [colour = 0] = candidates;
    for (const count of counts) count[colour] = (count[colour] ?? 0) + 1;
    return colour;
  };
}
