import { type Board, boardKey, isLowerBetter, liftsRange, workloadKindOf } from "@/lib/boards/board";
import type { Figure } from "@/lib/boards/figure";
import { checkBandwidth } from "@/lib/results/checks";
import { rowOn } from "@/lib/summary/exact-row";
import { observe } from "@/lib/summary/observation";
import { type Standing, standingsOf } from "@/lib/summary/standings";
import { compareNames, groupBy } from "@/lib/util/collections";
import { usersAt } from "@/lib/workload/workload";
import { remember } from "../cache";
import { type Db, statement } from "../connection";
import { unpackFigure } from "../packed-figure";
import { measurementFilter } from "../read/measurement-filter";
import { runsAtWorkload, runsOfSetup } from "../read/stored-runs";
import { boards } from "../schema";
import { dayNumber } from "../write/refresh-setup";
import { type BoardRow, exactRows, type StoredBoard } from "./exact-lengths";
import { positionsOf } from "./facets";
import type { Selection } from "./selection";
import { type IndexedSetup, setupIndex } from "./setups";

/** A row of a board, light enough to filter and sort thousands of. */
export interface Entry {
  setup: IndexedSetup;
  value: number;
  day: number;
  ranked: boolean;
  /** The key of the stored figure, or the figure where it was worked out for an upload filter. */
  figure: number | Figure;
}

/** A board in rank order. Columns, not objects, so that every board of a large database fits in memory. */
interface Columns {
  positions: Int32Array;
  values: Float64Array;
  days: Int32Array;
  keys: Float64Array;
  ranked: number;
}

const MAX_EXACT_BOARDS = 64;

export function boardsOf(db: Db, metric: string): StoredBoard[] {
  return (
    remember(db, "boards", () => groupBy(db.orm.select().from(boards).all(), (board) => board.metric)).get(metric) ?? []
  );
}

export function rankOrder(metric: string): (a: Entry, b: Entry) => number {
  const sign = isLowerBetter(metric) ? 1 : -1;
  return (a, b) =>
    Number(b.ranked) - Number(a.ranked) ||
    sign * (a.value - b.value) ||
    compareNames(a.setup.words, b.setup.words) ||
    a.setup.key - b.setup.key;
}

function storedRows(db: Db, board: Board): BoardRow[] {
  const key = boardsOf(db, board.metric).find((stored) => boardKey(stored) === boardKey(board))?.key ?? -1;
  return statement<BoardRow>(
    db,
    "SELECT key, setup_key, value, day, ranked FROM standings WHERE board_key = ? AND NOT extra",
  )
    .raw()
    .all(key);
}

function loadColumns(db: Db, board: Board): Columns {
  const { byKey } = setupIndex(db);
  const entries = (board.lengths ? exactRows(db, board, boardsOf(db, board.metric)) : storedRows(db, board))
    .map(([figure, setup, value, day, ranked]) => ({
      setup: byKey.get(setup) as IndexedSetup,
      value,
      day,
      ranked: ranked === 1,
      figure,
    }))
    .sort(rankOrder(board.metric));
  return {
    positions: positionsOf(entries.map(({ setup }) => setup)),
    values: new Float64Array(entries.map(({ value }) => value)),
    days: new Int32Array(entries.map(({ day }) => day)),
    keys: new Float64Array(entries.map(({ figure }) => figure)),
    ranked: entries.filter(({ ranked }) => ranked).length,
  };
}

/** There is no end to the lengths that can be asked for, so only the last few of their boards are kept. */
function exactColumns(db: Db, board: Board): Columns {
  const kept = remember(db, "exact boards", () => new Map<string, Columns>());
  const key = boardKey(board);
  const columns = kept.get(key) ?? loadColumns(db, board);
  kept.delete(key);
  kept.set(key, columns);
  for (const oldest of [...kept.keys()].slice(0, -MAX_EXACT_BOARDS)) kept.delete(oldest);
  return columns;
}

function columnsOf(db: Db, board: Board): Columns {
  if (board.lengths) return exactColumns(db, board);
  const key = `board ${boardKey(board)}`;
  const columns = remember(db, key, () => loadColumns(db, board));
  // Anyone can ask for a board that does not exist, so those are not kept.
  if (columns.positions.length === 0) db.memo.values.delete(key);
  return columns;
}

/** The positions of a board's setups in the index, in rank order. */
export function positionsOn(db: Db, board: Board): Int32Array {
  return columnsOf(db, board).positions;
}

export function setupsOn(db: Db, board: Board): IndexedSetup[] {
  const { all } = setupIndex(db);
  return Array.from(positionsOn(db, board), (position) => all[position] as IndexedSetup);
}

/** Whether the summaries of this setup hold results that an upload filter leaves out. */
export function reachesBeyond(setup: IndexedSetup, uploads: string[]): boolean {
  return uploads.length > 0 && setup.uploads.some((id) => !uploads.includes(id));
}

export function standingsWithin(db: Db, setup: IndexedSetup, uploads: string[]): Standing[] {
  return standingsOf(observe(runsOfSetup(db, setup.key, uploads)));
}

function standingWithin(db: Db, setup: IndexedSetup, board: Board, uploads: string[]): Standing | undefined {
  const { metric, level, context } = board;
  const filter = measurementFilter(
    level === "any" ? {} : { metric, context: liftsRange(board) ? undefined : context, concurrency: level },
  );
  // A peak is shown with the speed per user beside it.
  const needed = workloadKindOf(metric) === "peak" ? [metric, "decode_tps", "e2e_tps"] : [metric];
  const observations = observe(runsAtWorkload(db, setup.key, uploads, filter));
  return rowOn(standingsOf(observations.filter(({ measurement }) => needed.includes(measurement.metric))), board);
}

function storedFigure(db: Db, key: number): Figure {
  return unpackFigure(statement<string>(db, "SELECT figure FROM standings WHERE key = ?").pluck().get(key) ?? "");
}

/** A row as it would be if only these uploads were stored. */
function entryWithin(db: Db, entry: Entry, board: Board, uploads: string[]): Entry | undefined {
  const { setup, figure } = entry;
  if (!reachesBeyond(setup, uploads)) return entry;
  // Results that outrank all others also outrank the rest of their own uploads. Not so a peak, which is over levels.
  const isOwn =
    typeof figure === "number" &&
    board.level !== "peak" &&
    storedFigure(db, figure).uploads.every((id) => uploads.includes(id));
  if (isOwn) return entry;
  const standing = standingWithin(db, setup, board, uploads);
  return (
    standing && {
      setup,
      value: standing.figure.value,
      day: dayNumber(standing.figure.day),
      ranked: standing.ranked,
      figure: standing.figure,
    }
  );
}

/** The selected rows of a board, in rank order. */
export function entriesOn(db: Db, board: Board, selection: Selection): Entry[] {
  const { positions, values, days, keys, ranked } = columnsOf(db, board);
  const { misses, uploads } = selection;
  const { all } = setupIndex(db);
  const entries: Entry[] = [];
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index] ?? 0;
    const setup = all[position];
    if (misses[position] !== 0 || !setup) continue;
    entries.push({
      setup,
      value: values[index] ?? 0,
      day: days[index] ?? 0,
      ranked: index < ranked,
      figure: keys[index] ?? 0,
    });
  }
  if (uploads.length === 0) return entries;
  return entries.flatMap((entry) => entryWithin(db, entry, board, uploads) ?? []).sort(rankOrder(board.metric));
}

/** Adds the check that depends on today's hardware and model sizes. */
export function onRig(figure: Figure, metric: string, { rig }: IndexedSetup): Figure {
  const mark = metric === "decode_tps" ? checkBandwidth(figure.value, usersAt(figure.level), rig) : null;
  return mark ? { ...figure, marks: [...figure.marks, mark] } : figure;
}

export function figureOf(db: Db, { figure, setup }: Entry, metric: string): Figure {
  return onRig(typeof figure === "number" ? storedFigure(db, figure) : figure, metric, setup);
}

export interface Home {
  setup: IndexedSetup;
  board: StoredBoard;
}

/** For each setup and target that has the metric, its board nearest the default workload. */
export function homesOf(db: Db, metric: string): Home[] {
  return remember(db, `homes ${metric}`, () => {
    const { byKey } = setupIndex(db);
    const homes = statement<number>(
      db,
      "SELECT setup_key FROM standings INDEXED BY standings_home WHERE board_key = ? AND home = 1",
    ).pluck();
    return boardsOf(db, metric).flatMap((board) =>
      homes.all(board.key).map((key) => ({ setup: byKey.get(key) as IndexedSetup, board })),
    );
  });
}
