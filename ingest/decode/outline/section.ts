import type { Pair, Section } from "../block";

function isSection(child: Section["children"][number]): child is Section {
  return child.kind === "part" || child.kind === "item";
}

export function* pairsBelow(section: Section): Generator<Pair> {
  yield* section.pairs;
  for (const child of section.children) if (isSection(child)) yield* pairsBelow(child);
}

/** What a mapping calls a pair's field. */
export function fieldOf({ keys, unit }: Pair): string {
  return `${keys.join(" / ")}${unit ? ` (${unit})` : ""}:`;
}
