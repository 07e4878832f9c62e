export interface Candidate {
  x: number;
  y: number;
}

/** The points that no other beats on both axes, the best x first. A higher y is always better. */
export function paretoFrontier<Point extends Candidate>(points: Point[], betterX: "higher" | "lower"): Point[] {
  const sign = betterX === "higher" ? -1 : 1;
  const frontier: Point[] = [];
  for (const point of points.toSorted((a, b) => sign * (a.x - b.x) || b.y - a.y)) {
    const last = frontier.at(-1);
    if (!last || point.y > last.y || (point.y === last.y && point.x === last.x)) frontier.push(point);
  }
  return frontier;
}
