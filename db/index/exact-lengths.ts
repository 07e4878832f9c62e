import type { Board } from "@/lib/boards/board";
import { type Candidate, chooseExact, feeds } from "@/lib/summary/exact-row";
import { groupBy } from "@/lib/util/collections";
import { type Lengths, MAX_LENGTH_RATIO } from "@/lib/workload/lengths";
import { remember } from "../cache";
import { type Db, statement } from "../connection";

export type StoredBoard = Board & { key: number };

export type BoardRow = [key: number, setup: number, value: number, day: number, ranked: number];

type CandidateRow = [
  ...BoardRow,
  input: number | null,
  depth: number,
  output: number | null,
  tier: number,
  preference: number,
];

/** Lengths at which a board has figures, and how many. */
export interface MeasuredLengths extends Lengths {
  rows: number;
}

// Both read only the index `standings_board`.
const CANDIDATES = `SELECT key, setup_key, value, day, ranked, input_tokens, depth_tokens, output_tokens, tier, preference
  FROM standings WHERE board_key = @key AND (@input IS NULL OR input_tokens BETWEEN @input / @ratio - 1 AND @input * @ratio + 1)`;
const MEASURED = `SELECT input_tokens AS input, depth_tokens AS depth, output_tokens AS output, count(*) AS rows
  FROM standings WHERE board_key = ? GROUP BY 1, 2, 3`;

/** Each setup's row on a board of exact lengths, chosen from its standings on the metric's stored boards. */
export function exactRows(db: Db, board: Board, stored: StoredBoard[]): BoardRow[] {
  const input = board.lengths?.input ?? null;
  const candidates = stored
    .filter((found) => feeds(found, board))
    .flatMap(({ key }) => statement<CandidateRow>(db, CANDIDATES).raw().all({ key, input, ratio: MAX_LENGTH_RATIO }))
    .map(([key, setup, value, day, ranked, input, depth, output, tier, preference]): Candidate & { row: BoardRow } => ({
      row: [key, setup, value, day, ranked],
      input,
      depth,
      output,
      tier,
      preference,
    }));
  return [...groupBy(candidates, ({ row }) => row[1]).values()].flatMap((own) => {
    const chosen = chooseExact(own, board);
    return chosen ? [chosen.row] : [];
  });
}

export function lengthsOn(db: Db, { key }: StoredBoard): MeasuredLengths[] {
  return remember(db, `lengths ${key}`, () => statement<MeasuredLengths>(db, MEASURED).all(key));
}
