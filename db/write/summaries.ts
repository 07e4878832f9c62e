import { and, count, eq, inArray, notExists, sql } from "drizzle-orm";
import { type Board, boardKey } from "@/lib/boards/board";
import type { Figure } from "@/lib/boards/figure";
import type { Standing } from "@/lib/summary/standings";
import type { Summary, SummaryCurve } from "@/lib/summary/summary";
import { lengthsOf } from "@/lib/workload/lengths";
import type { Db } from "../connection";
import { curveSuffix } from "../ids";
import { dayNumber, packFigure } from "../packed-figure";
import { inserter, isAmong, prepared } from "../prepared";
import { boardLengths, boards, curvePoints, curves, standings, summaries } from "../schema";
import { type BatchInserter, batchInserter } from "./batch-inserter";

export interface SummaryWriter {
  /** Returns its key. The points of an axis's first curve are stored, and with `allPoints` those of the others. */
  insert(summary: Summary, allPoints: boolean): number;
  /** Call it before the summaries are read. */
  flush(): void;
}

interface Batches {
  standings: BatchInserter<typeof standings>;
  curves: BatchInserter<typeof curves>;
  curvePoints: BatchInserter<typeof curvePoints>;
}

function storeBoard(db: Db, { metric, target, level, context, output }: Board): number {
  const given = sql.placeholder;
  return prepared(db, "store board", () =>
    db.orm
      .insert(boards)
      .values({
        metric: given("metric"),
        target: given("target"),
        level: given("level"),
        context: given("context"),
        output: given("output"),
      })
      .onConflictDoUpdate({
        target: [boards.metric, boards.target, boards.level, boards.context, boards.output],
        set: { metric: sql`${boards.metric}` },
      })
      .returning({ key: boards.key })
      .prepare(),
  ).get({ metric, target, level, context, output }).key;
}

function addStandings(batches: Batches, summary_key: number, rows: Standing[], keyOf: (board: Board) => number): void {
  let [last, packed, day]: [Figure | undefined, string, number] = [undefined, "", 0];
  for (const { board, figure, ranked, home, extra, tier, preference } of rows) {
    // A figure on the default board follows itself on the board of its class.
    if (figure.day !== last?.day) day = dayNumber(figure.day);
    if (figure !== last) packed = packFigure(figure);
    last = figure;
    const { input, depth, output } = lengthsOf(figure);
    batches.standings.add({
      board_key: keyOf(board),
      summary_key,
      value: figure.value,
      day,
      ranked,
      home,
      extra,
      input,
      depth,
      output,
      tier,
      preference,
      figure: packed,
    });
  }
}

function addCurves(batches: Batches, summary_key: number, rows: SummaryCurve[], allPoints: boolean): void {
  const axes = new Set<string>();
  for (const { curve, held_at, outages, thresholds } of rows) {
    const { conditions, length } = curve;
    const [{ axis }, suffix] = [conditions, curveSuffix(conditions)];
    const curve_key = batches.curves.add({
      summary_key,
      axis,
      held_at,
      length,
      suffix,
      conditions,
      outages,
      thresholds,
    });
    if (allPoints || !axes.has(axis)) batches.curvePoints.add({ curve_key, points: curve.points });
    axes.add(axis);
  }
}

export function summaryWriter(db: Db): SummaryWriter {
  const boardKeys = new Map<string, number>();
  const boardKeyOf = (board: Board): number => {
    const name = boardKey(board);
    const key = boardKeys.get(name);
    return key ?? (boardKeys.set(name, storeBoard(db, board)).get(name) as number);
  };
  const batches = {
    standings: batchInserter(db, standings),
    curves: batchInserter(db, curves),
    curvePoints: batchInserter(db, curvePoints),
  };
  return {
    insert(summary, allPoints) {
      const homes = summary.standings.filter(({ home }) => home).map(({ board }) => boardKeyOf(board));
      const key = inserter(db, summaries)({ homes });
      addStandings(batches, key, summary.standings, boardKeyOf);
      addCurves(batches, key, summary.curves, allPoints);
      return key;
    },
    flush() {
      for (const batch of Object.values(batches)) batch.flush();
    },
  };
}

/** Adds these summaries' standings to the boards' counts, or with -1 takes them off. */
export function countOnBoards(db: Db, summaryKeys: number[], sign: 1 | -1): void {
  const counted = db.orm
    .select({
      board_key: standings.board_key,
      input: sql<number>`ifnull(${standings.input}, -1)`,
      depth: standings.depth,
      output: sql<number>`ifnull(${standings.output}, -1)`,
      rows: count(),
      homes: sql<number>`sum(${standings.home})`,
    })
    .from(standings)
    .where(isAmong(standings.summary_key, summaryKeys))
    .groupBy(sql`+${standings.board_key}`, standings.input, standings.depth, standings.output)
    .all();
  const given = sql.placeholder;
  const onBoard = db.orm
    .update(boards)
    .set({ standings: sql`${boards.standings} + ${given("rows")}`, homes: sql`${boards.homes} + ${given("homes")}` })
    .where(eq(boards.key, given("board_key")))
    .prepare();
  const atLengths = db.orm
    .insert(boardLengths)
    .values({
      board_key: given("board_key"),
      input: given("input"),
      depth: given("depth"),
      output: given("output"),
      standings: given("rows"),
    })
    .onConflictDoUpdate({
      target: [boardLengths.board_key, boardLengths.input, boardLengths.depth, boardLengths.output],
      set: { standings: sql`${boardLengths.standings} + ${given("rows")}` },
    })
    .prepare();
  for (const { rows, homes, ...place } of counted) {
    const change = { ...place, rows: rows * sign, homes: homes * sign };
    onBoard.run(change);
    atLengths.run(change);
  }
  const touched = isAmong(boardLengths.board_key, new Set(counted.map(({ board_key }) => board_key)));
  if (sign < 0)
    db.orm
      .delete(boardLengths)
      .where(and(touched, eq(boardLengths.standings, 0)))
      .run();
}

export function deleteSummaries({ orm }: Db, keys: number[]): void {
  const ofCurves = isAmong(curves.summary_key, keys);
  orm
    .delete(curvePoints)
    .where(inArray(curvePoints.curve_key, orm.select({ key: curves.key }).from(curves).where(ofCurves)))
    .run();
  orm.delete(curves).where(ofCurves).run();
  orm.delete(standings).where(isAmong(standings.summary_key, keys)).run();
  orm.delete(summaries).where(isAmong(summaries.key, keys)).run();
  const rowsOfBoard = orm.select({ key: standings.key }).from(standings).where(eq(standings.board_key, boards.key));
  orm
    .delete(boards)
    .where(and(eq(boards.standings, 0), notExists(rowsOfBoard)))
    .run();
}
