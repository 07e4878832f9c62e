import type { Board } from "@/lib/board";
import { isMetric } from "@/lib/metrics";
import type { Cell } from "@/lib/views/compare";
import { type Db, statement } from "../connection";
import { onRig, reachesBeyond, standingsWithin } from "../index/boards";
import type { IndexedSetup } from "../index/setups";
import { unpackFigure } from "../packed-figure";

const STANDINGS = `SELECT metric, target, level, context, output, figure FROM standings JOIN boards ON boards.key = board_key
  WHERE setup_key = ? AND home >= ? ORDER BY standings.key`;

/** A setup's figure on every board that it is on, or only on its home boards. */
export function cellsOf(db: Db, setup: IndexedSetup, which: "all" | "home", uploads: string[] = []): Cell[] {
  const cells = reachesBeyond(setup, uploads)
    ? standingsWithin(db, setup, uploads).flatMap(({ board, figure, home }) =>
        home || which === "all" ? [{ ...board, figure }] : [],
      )
    : statement<Board & { figure: string }>(db, STANDINGS)
        .all(setup.key, Number(which === "home"))
        .map((row) => ({ ...row, figure: unpackFigure(row.figure) }));
  return cells.flatMap(({ metric, figure, ...board }) =>
    isMetric(metric) ? [{ metric, ...board, figure: onRig(figure, metric, setup) }] : [],
  );
}
