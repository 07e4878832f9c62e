import { type AskedLengths, boardKey } from "../boards/board";
import { groupBy, minBy } from "../util/collections";
import { areSameLengths, lengthsOf } from "../workload/lengths";
import { hasLengths } from "./exact-row";
import { bestTier } from "./observation";
import type { Standing } from "./standings";

/** Single requests scatter over hundreds of workloads, and each is held against all the others. */
const MAX_OPTIONS = 12;

/** For setups side by side, one standing each per board of a class: at the exact workload that most of them share. */
export function sharedRows(setups: Standing[][], asked: AskedLengths = {}): Standing[][] {
  const candidates = setups.map((standings) =>
    groupBy(
      standings.filter(
        ({ board: { level, context }, figure }) =>
          (level === "any" || (level !== "peak" && context !== "default")) && hasLengths(lengthsOf(figure), asked),
      ),
      ({ board }) => boardKey(board),
    ),
  );
  const rows = setups.map((): Standing[] => []);
  for (const key of new Set(candidates.flatMap((boards) => [...boards.keys()]))) {
    const options = candidates.map((boards) => bestTier(boards.get(key) ?? []).slice(0, MAX_OPTIONS));
    const matchIn = (own: Standing[], { figure }: Standing): Standing | undefined =>
      own.find((found) => areSameLengths(lengthsOf(found.figure), lengthsOf(figure)));
    const shared = minBy(options.flat(), (option) => -options.filter((own) => matchIn(own, option)).length);
    for (const [index, own] of options.entries()) {
      const row = (shared && matchIn(own, shared)) ?? own[0];
      if (row) rows[index]?.push(row);
    }
  }
  return rows;
}
