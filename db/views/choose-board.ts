import {
  type Board,
  boardContextLabel,
  boardDistance,
  boardKey,
  boardOutputLabel,
  boardWorkloadLabel,
  defaultBoard,
  ruleOf,
} from "@/lib/board";
import { compareNames, groupBy, minBy, unique } from "@/lib/collections";
import { targetLabel } from "@/lib/labels";
import { METRIC_IDS, METRICS, type MetricId } from "@/lib/metrics";
import type { Choice } from "@/lib/views/filters";
import type { BoardData, BoardQuery } from "@/lib/views/leaderboard";
import { levelLabel, levelOrder } from "@/lib/workload";
import type { Db } from "../connection";
import { boardsOf, homesOf, positionsOn } from "../index/boards";
import { remember } from "../transactions";

export type MetricBoard = Board & { metric: MetricId };

export function metricsWithData(db: Db): MetricId[] {
  return METRIC_IDS.filter((metric) => boardsOf(db, metric).length > 0);
}

function defaultTarget(db: Db, metric: MetricId): string {
  return remember(db, `target ${metric}`, () => {
    const counts = groupBy(homesOf(db, metric), ({ board }) => board.target);
    const targets = [...counts.keys()].sort(compareNames);
    // Waiting for a model that is already loaded is no load time to rank by default.
    const popularity = (target: string): number =>
      target === "already_loaded" ? 0 : (counts.get(target)?.length ?? 0);
    return counts.has("") ? "" : (minBy(targets, (target) => -popularity(target)) ?? "");
  });
}

/** The board that a query asks for, whether or not any setup is on it. */
export function chooseBoard(db: Db, query: BoardQuery): MetricBoard {
  const metric = query.metric ?? "decode_tps";
  const { level, classes } = ruleOf(metric);
  const board = { ...defaultBoard(metric), metric, target: query.target ?? defaultTarget(db, metric) };
  if (level === "any") return board;
  board.level = query.concurrency ?? level;
  const isOwnRange = classes.every((bound) => String(bound) === query.context);
  board.context = isOwnRange ? "default" : (query.context ?? "default");
  if (METRICS[metric].workload !== "request") return board;
  const outputs = boardsOf(db, metric).filter(
    ({ target, level, context }) => target === board.target && level === board.level && context === board.context,
  );
  const commonest = minBy(outputs, (found) => (found.output === "unstated" ? 0 : -positionsOn(db, found).length));
  return { ...board, output: query.output ?? commonest?.output ?? "256" };
}

/** The query keys that lead to a board, leaving out those at their default. */
export function boardParams({ metric, target, level, context, output }: Board): Choice["params"] {
  return {
    metric,
    target: target || null,
    concurrency: level === ruleOf(metric).level ? null : level,
    context: context === "default" ? null : context,
    output: output || null,
  };
}

type Aspect = "target" | "level" | "context" | "output";

/** One choice per value of an aspect, each leading to the existing board most like the current one. */
function choicesOf(
  current: Board,
  candidates: Board[],
  aspect: Aspect,
  label: (board: Board) => string,
  order: (board: Board) => number,
): Choice[] {
  const unlikeness = (board: Board): number =>
    Number(board.level !== current.level) * 4e15 +
    Number(board.context !== current.context) * 2e15 +
    Number(board.output !== current.output) * 1e15 +
    boardDistance(board);
  const groups = groupBy(candidates, (board) => board[aspect]).set(current[aspect], [current]);
  return [...groups.values()]
    .flatMap((group) => minBy(group, unlikeness) ?? [])
    .sort((a, b) => order(a) - order(b) || compareNames(a[aspect], b[aspect]))
    .map((board) => ({ label: label(board), params: boardParams(board), selected: board === current }));
}

function metricChoice(db: Db, metric: MetricId, selected: boolean): Choice {
  const target = defaultTarget(db, metric);
  const nearest =
    minBy(
      boardsOf(db, metric).filter((board) => board.target === target),
      boardDistance,
    ) ?? defaultBoard(metric);
  return { label: METRICS[metric].label, params: boardParams({ ...nearest, output: "" }), selected };
}

/** What a board is, and the controls that lead from it to the other boards with data. */
export function describeBoard(db: Db, board: MetricBoard): BoardData {
  const exists = positionsOn(db, board).length > 0;
  return exists ? remember(db, `controls ${boardKey(board)}`, () => describe(db, board)) : describe(db, board);
}

function describe(db: Db, board: MetricBoard): BoardData {
  const { metric } = board;
  const { classes } = ruleOf(metric);
  const ofMetric = boardsOf(db, metric).filter(({ context }) => !classes.every((bound) => String(bound) === context));
  const ofTarget = ofMetric.filter(({ target }) => target === board.target);
  const ofLevel = ofTarget.filter(({ level }) => level === board.level);
  const ofContext = ofLevel.filter(({ context }) => context === board.context);
  const length = (text: string): number => (text === "default" ? 0 : Number(text) || 1e12);
  const noTarget = metric === "power_w" ? "sensor unstated" : "standard";
  return {
    metric,
    unit: METRICS[metric].unit,
    target: board.target || null,
    workload: boardWorkloadLabel(board),
    choices: {
      metric: unique([...metricsWithData(db), metric]).map((id) => metricChoice(db, id, id === metric)),
      target: choicesOf(
        board,
        ofMetric,
        "target",
        ({ target }) => targetLabel(target) || noTarget,
        () => 0,
      ),
      concurrency: choicesOf(
        board,
        ofTarget,
        "level",
        ({ level }) => levelLabel(level),
        ({ level }) => levelOrder(level),
      ),
      context: choicesOf(board, ofLevel, "context", boardContextLabel, ({ context }) => length(context)),
      output: choicesOf(board, ofContext, "output", boardOutputLabel, ({ output }) => length(output)),
    },
  };
}
