import { type Board, boardKey, isLowerBetter } from "@/lib/boards/board";
import { compareNames } from "@/lib/util/collections";
import type { Db } from "../connection";
import { type StoredBoard, storedBoards } from "../read/boards";
import { type Entry, readEntries } from "../read/entries";
import type { IndexedSetup } from "./indexed-setup";
import { itemOf, keptList, type SetupItem, type SetupList } from "./kept";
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

/** The setups that pass: those on a board in rank order, then the others. */
export function bestFirst(db: Db, list: SetupList<Entry>, passes: (setup: IndexedSetup) => boolean): IndexedSetup[] {
  const passing = setupIndex(db).all.filter(passes);
  const onBoard = new Set(passing.map(({ key }) => key));
  const ranked: IndexedSetup[] = [];
  for (const key of list.keys) if (onBoard.has(key)) ranked.push(itemOf(list, key).setup);
  return ranked.concat(passing.filter(({ key }) => !list.items.has(key)));
}

/** For each target of a metric that a setup has, its board nearest the default workload. The usual target comes first. */
export function homesOf(db: Db, { row }: IndexedSetup, metric: string): StoredBoard[] {
  const { byKey } = storedBoards(db);
  const homes = row.homes
    .map((key) => byKey.get(key))
    .filter((board): board is StoredBoard => board?.metric === metric);
  return homes.length > 1 ? homes.sort((a, b) => compareNames(a.target, b.target)) : homes;
}

export function latestFirst({ setup: { row: a } }: SetupItem, { setup: { row: b } }: SetupItem): number {
  return Number(a.latest_day < b.latest_day) - Number(a.latest_day > b.latest_day);
}

/** The setups that have a metric, the latest first, each with the key of its first home board. */
export function setupsWithMetric(db: Db, metric: string): SetupList<SetupItem & { home: number }> {
  return keptList(db, `metric ${metric}`, {
    itemsOf: (setups) =>
      setups.flatMap((setup) =>
        homesOf(db, setup, metric)
          .slice(0, 1)
          .map(({ key }) => ({ setup, home: key })),
      ),
    compare: latestFirst,
  });
}
