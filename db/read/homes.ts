import { compareNames } from "@/lib/util/collections";
import type { Db } from "../connection";
import type { IndexedSetup } from "../memory/indexed-setup";
import { isAmongGiven, prepared } from "../prepared";
import { summaries } from "../schema";
import { findBoard, type StoredBoard, storedBoards } from "./boards";
import { summariesOf, workOutSummary } from "./summaries";

/** For one target of a metric, a setup's board nearest the default workload. */
export interface Home {
  setup: IndexedSetup;
  board: StoredBoard;
}

/** For those of these setups that have a metric in these uploads, or in all, their homes with the usual target first. */
export function readHomes(db: Db, setups: IndexedSetup[], metric: string, uploads: string[]): Home[][] {
  const { stored, keys, unstored } = summariesOf(setups, uploads);
  const homesOn = (setup: IndexedSetup, boards: (StoredBoard | undefined)[]): Home[] =>
    boards
      .filter((board): board is StoredBoard => board?.metric === metric)
      .sort((a, b) => compareNames(a.target, b.target))
      .map((board) => ({ setup, board }));
  const { byKey } = storedBoards(db);
  const rows = prepared(db, "homes", () =>
    db.orm.select().from(summaries).where(isAmongGiven(summaries.key, "keys")).prepare(),
  ).all({ keys });
  const found = rows.map(({ key, homes }) =>
    homesOn(
      stored.get(key) as IndexedSetup,
      homes.map((home) => byKey.get(home)),
    ),
  );
  for (const setup of unstored) {
    const { standings } = workOutSummary(db, setup, uploads);
    found.push(
      homesOn(
        setup,
        standings.filter(({ home }) => home).map(({ board }) => findBoard(db, board)),
      ),
    );
  }
  return found.filter((own) => own.length > 0);
}
