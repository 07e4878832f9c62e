import type { Board } from "@/lib/boards/board";
import { isMetric } from "@/lib/metrics/metrics";
import type { Standing } from "@/lib/summary/standings";
import type { Cell } from "@/lib/views/compare";
import { type Db, statement } from "../connection";
import { onRig, reachesBeyond, standingsWithin } from "../index/boards";
import type { IndexedSetup } from "../index/setups";
import { unpackFigure } from "../packed-figure";

type StandingRow = Board & { figure: string } & Record<Exclude<keyof Standing, "board" | "figure">, number>;

const STANDINGS = `SELECT metric, target, level, context, output, figure, ranked, home, extra, tier, preference
  FROM standings JOIN boards ON boards.key = board_key WHERE setup_key = ? AND home >= ? ORDER BY standings.key`;

/** A setup's standings at every exact workload, or only on its home boards. */
export function standingsOfSetup(db: Db, setup: IndexedSetup, which: "all" | "home", uploads: string[]): Standing[] {
  const standings = reachesBeyond(setup, uploads)
    ? standingsWithin(db, setup, uploads).filter(({ home }) => home || which === "all")
    : statement<StandingRow>(db, STANDINGS)
        .all(setup.key, Number(which === "home"))
        .map(({ figure, ranked, home, extra, tier, preference, ...board }) => ({
          board,
          figure: unpackFigure(figure),
          ranked: ranked === 1,
          home: home === 1,
          extra: extra === 1,
          tier,
          preference,
        }));
  return standings.map((found) => ({ ...found, figure: onRig(found.figure, found.board.metric, setup) }));
}

export function asCells(standings: Standing[]): Cell[] {
  return standings.flatMap(({ board: { metric, ...board }, figure }) =>
    isMetric(metric) ? [{ metric, ...board, figure }] : [],
  );
}

/** A setup's figure on every board that it is on, or only on its home boards. */
export function cellsOf(db: Db, setup: IndexedSetup, which: "all" | "home", uploads: string[] = []): Cell[] {
  return asCells(standingsOfSetup(db, setup, which, uploads).filter(({ extra }) => !extra));
}
