import { type Board, boardKey, defaultBoard, ruleOf } from "@/lib/boards/board";
import { METRIC_IDS, METRICS, type MetricId } from "@/lib/metrics/metrics";
import { feeds } from "@/lib/summary/exact-row";
import { compareNames, firstFailing, groupBy, minBy, sumBy, unique } from "@/lib/util/collections";
import type { BoardQuery } from "@/lib/views/leaderboard";
import { classOf } from "@/lib/workload/workload";
import type { Db } from "../connection";
import { boardList } from "../memory/boards";
import { itemOf } from "../memory/kept";
import { boardsOf } from "../read/boards";

export type MetricBoard = Board & { metric: MetricId };

export function metricsWithData(db: Db): MetricId[] {
  return METRIC_IDS.filter((metric) => boardsOf(db, metric).length > 0);
}

export function defaultTarget(db: Db, metric: MetricId): string {
  const byTarget = groupBy(boardsOf(db, metric), ({ target }) => target);
  // Waiting for a model that is already loaded is no load time to rank by default.
  const popularity = (target: string): number =>
    target === "already_loaded" ? 0 : sumBy(byTarget.get(target) ?? [], ({ homes }) => homes);
  return byTarget.has("")
    ? ""
    : (minBy([...byTarget.keys()].sort(compareNames), (target) => -popularity(target)) ?? "");
}

export function withLengths<Chosen extends Board>(board: Chosen, input?: number, output?: number | null): Chosen {
  return { ...board, lengths: input === undefined && output === undefined ? undefined : { input, output } };
}

function commonestOutput(db: Db, board: Board): string {
  const outputs = boardsOf(db, board.metric).filter((found) =>
    board.lengths
      ? feeds(found, { ...board, output: found.output })
      : boardKey({ ...found, output: "" }) === boardKey(board),
  );
  const size = (output: string): number => {
    if (output === "unstated") return 0;
    const list = boardList(db, { ...board, output });
    const ranked = firstFailing(0, list.keys.length, (at) => itemOf(list, list.keys[at] ?? 0).ranked);
    // No number of guesses outweighs a row that ranks.
    return ranked * 1e9 + list.keys.length;
  };
  return minBy(unique(outputs.map(({ output }) => output)), (output) => -size(output)) ?? "256";
}

/** The board that a query asks for, whether or not any setup is on it. */
export function chooseBoard(db: Db, query: BoardQuery): MetricBoard {
  const metric = query.metric ?? "decode_tps";
  const { level, classes } = ruleOf(metric);
  const output = typeof query.output === "number" ? query.output : query.output === "unstated" ? null : undefined;
  const isRequest = METRICS[metric].workload === "request";
  const target = query.target ?? defaultTarget(db, metric);
  const board = withLengths({ ...defaultBoard(metric), metric, target }, query.input, isRequest ? undefined : output);
  if (level === "any") return board;
  board.level = query.concurrency ?? level;
  const isOwnRange = !board.lengths && classes.every((bound) => String(bound) === query.context);
  board.context = isOwnRange ? "default" : (query.context ?? "default");
  if (!isRequest) return board;
  if (output === undefined) return { ...board, output: commonestOutput(db, board) };
  board.output = String(classOf(output) ?? "unstated");
  // The stored board of a class already prefers the length that it is named for.
  return output === classOf(output) ? board : withLengths(board, query.input, output);
}
