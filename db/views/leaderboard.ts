import { areLevel } from "@/lib/analysis/change";
import { type Board, boardDistance, boardKey, boardWorkloadLabel } from "@/lib/boards/board";
import type { Figure } from "@/lib/boards/figure";
import { METRICS } from "@/lib/metrics/metrics";
import { onBoard } from "@/lib/summary/exact-row";
import { hostLabel, joinLabel, modelLabel, targetLabel } from "@/lib/text/labels";
import { compareNames, groupBy, minBy } from "@/lib/util/collections";
import type { LeaderboardData, LeaderboardQuery, LeaderboardRow } from "@/lib/views/leaderboard";
import { usersAt } from "@/lib/workload/workload";
import { remember } from "../cache";
import type { Db } from "../connection";
import { type Entry, entriesOn, figureOf, type Home, homesOf, positionsOn, rankOrder } from "../index/boards";
import { countFacets } from "../index/facets";
import { type Selection, select } from "../index/selection";
import { failedRuns } from "../read/failed-runs";
import { chooseBoard, type MetricBoard, metricsWithData } from "./choose-board";
import { boardParams, describeBoard } from "./describe-board";

const MAX_OTHER_BOARDS = 8;

const SORT_KEYS: Record<Exclude<LeaderboardQuery["sort"], "rank">, (entry: Entry) => string> = {
  model: ({ setup }) => modelLabel(setup.setup),
  host: ({ setup }) => hostLabel(setup.setup),
  engine: ({ setup }) => setup.facets.engine,
  date: ({ day }) => String(day),
};

/** Where an upload's rows are: the board that most of them call home, for the first metric that it has. */
function boardOfUpload(db: Db, upload: string): MetricBoard | undefined {
  for (const metric of metricsWithData(db)) {
    const homes = groupBy(
      homesOf(db, metric).filter(({ setup }) => setup.uploads.includes(upload)),
      ({ board }) => board,
    );
    const board = minBy(homes, ([found, own]) => boardDistance(found) - own.length * 1e15)?.[0];
    if (board) return { ...board, metric };
  }
  return undefined;
}

function perDevice(entries: Entry[], metric: string): Entry[] {
  return entries
    .map((entry) => {
      const devices = entry.setup.setup.device_count;
      return { ...entry, value: entry.value / (devices ?? 1), ranked: entry.ranked && devices !== null };
    })
    .sort(rankOrder(metric));
}

function dividedBy(figure: Figure, devices: number | null): Figure {
  if (devices === null)
    return {
      ...figure,
      marks: [
        ...figure.marks,
        { code: "devices-unstated", message: "The device count is unstated, so this is the whole host." },
      ],
    };
  const { value, low, high } = figure;
  return {
    ...figure,
    value: value / devices,
    low: low && low / devices,
    high: high && high / devices,
    also: undefined,
    tail: undefined,
    bulk: undefined,
    p90: undefined,
  };
}

function elsewhere(db: Db, board: Board, selection: Selection): LeaderboardData["elsewhere"] {
  const present = positionsOn(db, board);
  const findAbsent = (): Home[] => {
    const seen = new Set(present);
    return homesOf(db, board.metric).filter(({ setup }) => !seen.has(setup.position) && seen.add(setup.position));
  };
  const absent =
    present.length > 0 && !board.lengths ? remember(db, `absent ${boardKey(board)}`, findAbsent) : findAbsent();
  return [
    ...groupBy(
      absent.filter(({ setup }) => selection.matches(setup)),
      (home) => home.board,
    ),
  ]
    .sort(([a, own], [b, other]) => other.length - own.length || boardDistance(a) - boardDistance(b))
    .slice(0, MAX_OTHER_BOARDS)
    .map(([other, homes]) => ({
      label: joinLabel(other.target !== board.target && targetLabel(other.target), boardWorkloadLabel(other)),
      params: boardParams(other),
      selected: false,
      count: homes.length,
    }));
}

/** The entries' places in rank order, in the order that the rows are shown. */
function displayOrder(entries: Entry[], { sort, order }: LeaderboardQuery): number[] {
  const places = entries.map((_, place) => place);
  if (sort === "rank") return order === "asc" ? places : places.reverse();
  const keys = entries.map(SORT_KEYS[sort]);
  return places.sort((a, b) => (order === "asc" ? 1 : -1) * compareNames(keys[a] ?? "", keys[b] ?? "") || a - b);
}

export function loadLeaderboard(db: Db, query: LeaderboardQuery): LeaderboardData {
  const { highlight, limit } = query;
  const boardIsOpen =
    !(query.metric ?? query.target ?? query.concurrency ?? query.context) &&
    (query.input ?? query.output) === undefined;
  const board = (highlight && boardIsOpen && boardOfUpload(db, highlight)) || chooseBoard(db, query);
  const divided = METRICS[board.metric].workload === "peak" ? query.per_device : null;
  const selection = select(db, query);
  const whole = entriesOn(db, board, selection);
  const entries = divided ? perDevice(whole, board.metric) : whole;
  const places = displayOrder(entries, query);
  const isHighlighted = (place: number): boolean =>
    highlight !== undefined && entries[place]?.setup.uploads.includes(highlight) === true;
  const offset =
    query.offset ?? (highlight ? Math.floor(Math.max(0, places.findIndex(isHighlighted)) / limit) * limit : 0);

  const figures = new Map<Entry, Figure>();
  const figureAt = (entry: Entry): Figure => {
    const known = figures.get(entry);
    if (known) return known;
    const ofHost = onBoard(figureOf(db, entry, board.metric), board);
    const figure = divided ? dividedBy(ofHost, entry.setup.setup.device_count) : ofHost;
    figures.set(entry, figure);
    return figure;
  };
  const rows = places.slice(offset, offset + limit).map((place): LeaderboardRow => {
    const [entry, previous] = [entries[place] as Entry, entries[place - 1]];
    const figure = figureAt(entry);
    return {
      rank: entry.ranked ? place + 1 : null,
      ...entry.setup.setup,
      value: figure.value,
      concurrency: usersAt(figure.level),
      level_with_previous: entry.ranked && previous !== undefined && areLevel(figure, figureAt(previous)),
      highlighted: isHighlighted(place),
      figure,
    };
  });
  return {
    total: entries.length,
    rows,
    offset,
    limit,
    ...describeBoard(db, board),
    per_device: divided,
    elsewhere: elsewhere(db, board, selection),
    ...failedRuns(db, selection),
    facets: query.facets ? countFacets(db, positionsOn(db, board), selection) : undefined,
  };
}
