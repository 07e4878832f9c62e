import { desc, eq, sql } from "drizzle-orm";
import { type Board, boardKey } from "@/lib/boards/board";
import { groupBy } from "@/lib/util/collections";
import type { Lengths } from "@/lib/workload/lengths";
import { remember } from "../cache";
import type { Db } from "../connection";
import { prepared } from "../prepared";
import { boardLengths, boards } from "../schema";

export type StoredBoard = typeof boards.$inferSelect;

interface StoredBoards {
  byKey: Map<number, StoredBoard>;
  /** By `boardKey`. */
  byName: Map<string, StoredBoard>;
  /** The fullest first, and without those that only outdated results are on. */
  byMetric: Map<string, StoredBoard[]>;
}

/** Lengths at which a board has figures, and how many. */
export interface MeasuredLengths extends Lengths {
  rows: number;
}

export function storedBoards(db: Db): StoredBoards {
  return remember(db, "boards", () => {
    const { metric, target, level, context, output } = boards;
    const all = prepared(db, "boards", () =>
      db.orm.select().from(boards).orderBy(desc(boards.standings), metric, target, level, context, output).prepare(),
    ).all();
    return {
      byKey: new Map(all.map((board) => [board.key, board])),
      byName: new Map(all.map((board) => [boardKey(board), board])),
      byMetric: groupBy(
        all.filter(({ standings }) => standings > 0),
        (board) => board.metric,
      ),
    };
  });
}

export function boardsOf(db: Db, metric: string): StoredBoard[] {
  return storedBoards(db).byMetric.get(metric) ?? [];
}

export function findBoard(db: Db, board: Board): StoredBoard | undefined {
  return storedBoards(db).byName.get(boardKey(board));
}

export function lengthsOn(db: Db, { key }: StoredBoard): MeasuredLengths[] {
  const query = prepared(db, "board lengths", () =>
    db.orm
      .select({
        input: sql<number | null>`nullif(${boardLengths.input}, -1)`,
        depth: boardLengths.depth,
        output: sql<number | null>`nullif(${boardLengths.output}, -1)`,
        rows: boardLengths.standings,
      })
      .from(boardLengths)
      .where(eq(boardLengths.board_key, sql.placeholder("key")))
      .orderBy(boardLengths.input, boardLengths.depth, boardLengths.output)
      .prepare(),
  );
  return remember(db, `lengths ${key}`, () => query.all({ key }));
}
