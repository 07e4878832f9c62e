import { boardDistance, boardKey } from "../boards/board";
import type { Figure } from "../boards/figure";
import { METRIC_IDS } from "../metrics/metrics";
import { compareNames, groupBy } from "../util/collections";
import type { Cell, ComparedRow } from "../views/compare";
import { areSameLengths, type Lengths, lengthsOf } from "../workload/lengths";
import { changeOf, type Unlike, type Verdict } from "./change";

export interface Ratio {
  figure: Figure;
  /** To the baseline. Null for the baseline itself, and where either figure is missing or may not rank. */
  ratio: number | null;
  verdict: Verdict | null;
  unlike?: Unlike;
}

export interface RatioRow {
  board: Omit<Cell, "figure">;
  /** False where the files do not state the workload: unknown never counts as a match. */
  matched: boolean;
  /** Null where the setups' lengths differ within the board's class. */
  lengths: Lengths | null;
  /** One per setup. */
  ratios: (Ratio | null)[];
}

function ratioTo(base: Figure | undefined, figure: Figure, metric: string): Ratio {
  if (!base || base === figure || !base.rankable || !figure.rankable) return { figure, ratio: null, verdict: null };
  return { figure, ...changeOf(metric, base, figure) };
}

/** Every workload that at least two of the setups were measured at. */
export function ratioRows(rows: ComparedRow[], baseline: string | null): RatioRow[] {
  const cells = rows.flatMap((row) => row.cells.map((cell) => ({ setup: row.setup, cell })));
  return [...groupBy(cells, ({ cell }) => boardKey(cell)).values()]
    .flatMap((group): RatioRow[] => {
      if (!group[0] || group.length < Math.min(2, rows.length)) return [];
      const { figure: _, ...board } = group[0].cell;
      const figureOf = (setup: string | null): Figure | undefined =>
        group.find((found) => found.setup === setup)?.cell.figure;
      const ratios = rows
        .map(({ setup }) => figureOf(setup))
        .map((figure) => (figure ? ratioTo(figureOf(baseline), figure, board.metric) : null));
      const matched = ![board.level, board.context, board.output].includes("unstated");
      const all = group.map(({ cell }) => lengthsOf(cell.figure));
      const isShared = all.every((one) => all.every((other) => areSameLengths(one, other)));
      return [{ board, matched, lengths: (isShared && all[0]) || null, ratios }];
    })
    .sort(
      (a, b) =>
        METRIC_IDS.indexOf(a.board.metric) - METRIC_IDS.indexOf(b.board.metric) ||
        compareNames(a.board.target, b.board.target) ||
        boardDistance({ ...a.board, context: "" }) - boardDistance({ ...b.board, context: "" }) ||
        compareNames(a.board.context, b.board.context),
    );
}
