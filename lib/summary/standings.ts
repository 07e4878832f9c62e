import { type Board, boardDistance, ruleOf, workloadKindOf } from "../board";
import { groupBy, minBy } from "../collections";
import type { Figure, Mark } from "../figure";
import { distanceFromPreferred } from "../workload";
import { isWarm, type Observation } from "./observation";
import { reduce } from "./reduce";

/** A setup's row on one board. */
export interface Standing {
  board: Board;
  figure: Figure;
  ranked: boolean;
  /** Of the setup's rows for this metric and target, the one nearest the default workload. */
  home: boolean;
}

/** The results of one metric and target that coincide in load and class. */
interface Cell extends Omit<Board, "context"> {
  contextClass: number | null;
  figure: Figure;
}

const CONTEXT_UNSTATED: Mark = { code: "context-unstated", message: "The context length is unstated." };
const LEVEL_UNSTATED: Mark = { code: "concurrency-unstated", message: "The concurrency is unstated." };

function outputOf({ measurement, outputClass }: Observation): string {
  return workloadKindOf(measurement.metric) === "request" ? String(outputClass ?? "unstated") : "";
}

function cellsOf(observations: Observation[]): Cell[] {
  const groups = groupBy(observations, (found) => `${found.level}\n${found.contextClass}\n${outputOf(found)}`);
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const { metric, target } = first.measurement;
    return [
      {
        metric,
        target: target ?? "",
        level: first.level,
        output: outputOf(first),
        contextClass: first.contextClass,
        figure: reduce(group),
      },
    ];
  });
}

function standingOn(cell: Cell, context: string, level = cell.level): Standing {
  const { metric, target, output, contextClass } = cell;
  const unstated = [
    contextClass === null ? [CONTEXT_UNSTATED] : [],
    cell.level === "unstated" ? [LEVEL_UNSTATED] : [],
  ].flat();
  const figure = unstated.length > 0 ? { ...cell.figure, marks: [...cell.figure.marks, ...unstated] } : cell.figure;
  const comparable =
    level !== "unstated" && output !== "unstated" && (contextClass !== null || ruleOf(metric).ranksUnstated);
  return {
    board: { metric, target, level, context, output },
    figure,
    ranked: figure.rankable && comparable,
    home: false,
  };
}

/** For each load, the cell in the metric's default range that is nearest 1k. */
function defaultCells(cells: Cell[]): Cell[] {
  const inRange = cells.filter(({ metric, contextClass }) => {
    const [least, most] = ruleOf(metric).classes;
    return contextClass === null || (contextClass >= least && contextClass <= most);
  });
  return [...groupBy(inRange, ({ level, output }) => `${level}\n${output}`).values()].flatMap(
    (group) =>
      minBy(group, ({ contextClass, figure }) => distanceFromPreferred(contextClass) + (figure.rankable ? 0 : 100)) ??
      [],
  );
}

function peakOf(cells: Cell[], context: string): Standing[] {
  const rankable = cells.filter(({ figure }) => figure.rankable);
  const peak = minBy(rankable.length > 0 ? rankable : cells, ({ figure }) => -figure.value);
  return peak ? [standingOn(peak, context, "peak")] : [];
}

function workloadStandings(cells: Cell[], hasPeak: boolean): Standing[] {
  const byContext = groupBy(cells, ({ contextClass }) => String(contextClass ?? "unstated")).set(
    "default",
    defaultCells(cells),
  );
  return [...byContext].flatMap(([context, group]) => [
    ...group.map((cell) => standingOn(cell, context)),
    ...(hasPeak ? peakOf(group, context) : []),
  ]);
}

/** Loading, memory and the like rank whatever the workload and phase. */
function anyWorkloadStanding(observations: Observation[], metric: string, target: string): Standing {
  const nearest = minBy(observations, ({ contextClass }) => distanceFromPreferred(contextClass))?.contextClass;
  const figure = reduce(observations.filter(({ contextClass }) => contextClass === nearest));
  return {
    board: { metric, target, level: "any", context: "default", output: "" },
    figure,
    ranked: figure.rankable,
    home: true,
  };
}

function addPerUserSpeed(cells: Cell[]): void {
  const keyOf = (metric: string, { level, contextClass }: Cell): string => `${metric}\n${level}\n${contextClass}`;
  const speeds = new Map(
    cells.filter(({ target }) => target === "").map((cell) => [keyOf(cell.metric, cell), cell.figure]),
  );
  for (const cell of cells.filter(({ metric }) => workloadKindOf(metric) === "peak")) {
    const metric = speeds.has(keyOf("decode_tps", cell)) ? "decode_tps" : "e2e_tps";
    const speed = speeds.get(keyOf(metric, cell));
    // A speed from another day may come from another engine version, so it says nothing about this level.
    if (speed?.day === cell.figure.day) cell.figure.per_user = { metric, value: speed.value };
  }
}

/** Every leaderboard row of one setup. */
export function standingsOf(observations: Observation[]): Standing[] {
  const standings: Standing[] = [];
  const cellGroups: Cell[][] = [];
  for (const [metric, ofMetric] of groupBy(observations, ({ measurement }) => measurement.metric)) {
    const kind = workloadKindOf(metric);
    for (const [target, group] of kind ? groupBy(ofMetric, ({ measurement }) => measurement.target ?? "") : []) {
      if (kind === "any") standings.push(anyWorkloadStanding(group, metric, target));
      else cellGroups.push(cellsOf(group.filter(isWarm)));
    }
  }
  addPerUserSpeed(cellGroups.flat());
  for (const cells of cellGroups) {
    const found = workloadStandings(cells, workloadKindOf(cells[0]?.metric ?? "") === "peak");
    const home = minBy(found, ({ board }) => boardDistance(board));
    if (home) home.home = true;
    for (const standing of found) standings.push(standing);
  }
  return standings;
}
