import { type Board, boardDistance, boardKey, isLowerBetter } from "@/lib/boards/board";
import { isMarkedGuess } from "@/lib/results/guesses";
import { compareNames } from "@/lib/util/collections";
import type { Db } from "../connection";
import { type StoredBoard, storedBoards } from "../read/boards";
import { homeCells } from "../read/cells";
import { type Entry, readEntries } from "../read/entries";
import { mayHaveGuesses } from "../read/guesses";
import { type Home, readHomes } from "../read/homes";
import { step } from "../slices";
import type { IndexedSetup } from "./indexed-setup";
import { itemOf, keptList, keysWhere, type SetupItem, type SetupList } from "./kept";
import { PackedEntries } from "./packed-entries";
import { setupIndex } from "./setups";

export type EntryOrder = (a: Entry, b: Entry) => number;

export function rankOrder(metric: string): EntryOrder {
  const sign = isLowerBetter(metric) ? 1 : -1;
  return (a, b) =>
    Number(b.ranked) - Number(a.ranked) || sign * (a.value - b.value) || compareNames(a.setup.words, b.setup.words);
}

/** Another way to list a board. Its name says all that it depends on. */
export interface BoardVariant {
  name: string;
  adjust?(entry: Entry): Entry;
  /** It goes before rank. */
  order?: EntryOrder;
}

/** A board's rows in rank order, as they would be if only these uploads were stored, or all. */
export function boardList(db: Db, board: Board, uploads: string[] = [], variant?: BoardVariant): SetupList<Entry> {
  const { name = "", adjust = (entry: Entry) => entry, order } = variant ?? {};
  const byRank = rankOrder(board.metric);
  return keptList(db, JSON.stringify(["board", boardKey(board), uploads, name]), {
    itemsOf: (setups) => readEntries(db, board, setups, uploads).map(adjust),
    compare: order ? (a, b) => order(a, b) || byRank(a, b) : byRank,
    createItems: () => new PackedEntries(setupIndex(db).byKey),
  });
}

/** The setups whose keys pass: those with a row that counts on a board, in rank order, then the others. */
export function bestFirst(
  db: Db,
  list: SetupList<Entry>,
  passes: (key: number) => boolean,
  counts: (entry: Entry) => boolean = () => true,
): IndexedSetup[] {
  const index = setupIndex(db);
  return step(db, "best first", () => {
    const first = new Set(keysWhere(list.keys, (key) => passes(key) && counts(itemOf(list, key))));
    const others = keysWhere(index.keys, (key) => passes(key) && !first.has(key));
    return [...first, ...others].map((key) => index.byKey.get(key) as IndexedSetup);
  });
}

export function latestFirst({ setup: { row: a } }: SetupItem, { setup: { row: b } }: SetupItem): number {
  return Number(a.latest_day < b.latest_day) - Number(a.latest_day > b.latest_day);
}

/** The setups that have a metric in these uploads, or in all, the latest first, each with the key of its first home board. */
export function setupsWithMetric(
  db: Db,
  metric: string,
  uploads: string[] = [],
): SetupList<SetupItem & { home: number }> {
  return keptList(db, JSON.stringify(["metric", metric, uploads]), {
    itemsOf: (setups) =>
      readHomes(db, setups, metric, uploads).map(([first]) => ({
        setup: (first as Home).setup,
        home: (first as Home).board.key,
      })),
    compare: latestFirst,
  });
}

/** The setups that have a figure of a metric that is no guess, the latest first. */
export function setupsWithFigure(db: Db, metric: string): SetupList<SetupItem> {
  const isGuessed = (setup: IndexedSetup): boolean =>
    mayHaveGuesses(db, setup.key) &&
    homeCells(db, setup).every((cell) => cell.metric !== metric || isMarkedGuess(cell.figure));
  return keptList(db, JSON.stringify(["figure", metric]), {
    itemsOf: (setups) =>
      readHomes(db, setups, metric, []).flatMap(([home]) =>
        home && !isGuessed(home.setup) ? { setup: home.setup } : [],
      ),
    compare: latestFirst,
  });
}

/** How many of these setups call each board home: the commonest first, then the nearest to the default workload. */
export function countHomes(
  db: Db,
  list: SetupList<{ home: number }>,
  keys: Int32Array,
): { board: StoredBoard; count: number }[] {
  const counts = new Map<number, number>();
  for (const key of keys) {
    const { home } = itemOf(list, key);
    counts.set(home, (counts.get(home) ?? 0) + 1);
  }
  return [...counts]
    .map(([home, count]) => ({ board: storedBoards(db).byKey.get(home) as StoredBoard, count }))
    .sort(
      (a, b) =>
        b.count - a.count ||
        boardDistance(a.board) - boardDistance(b.board) ||
        compareNames(boardKey(a.board), boardKey(b.board)),
    );
}
