import { costOf, type Price } from "@/lib/analysis/cost";
import { TOKENS_PER_JOULE } from "@/lib/analysis/energy";
import { defaultBoard } from "@/lib/boards/board";
import { observe } from "@/lib/summary/observation";
import { reduce } from "@/lib/summary/reduce";
import { compareNames, groupBy, unique } from "@/lib/util/collections";
import type { CostData, PagedQuery } from "@/lib/views/analyses";
import { isSameLength, isSamePrompt, lengthsOf } from "@/lib/workload/lengths";
import type { Db } from "../connection";
import { rankOrder } from "../memory/boards";
import type { Host, IndexedSetup } from "../memory/indexed-setup";
import { itemOf, itemsOf, keptList, type SetupItem } from "../memory/kept";
import { type Selection, select } from "../memory/selection";
import { setupIndex } from "../memory/setups";
import { boardsOf } from "../read/boards";
import { type Entry, figureOf, rankedEntries, readEntries } from "../read/entries";
import { readHomes } from "../read/homes";
import { runsOfSetup } from "../read/stored-runs";
import { step } from "../slices";
import { pageOf } from "./page-of";

const MAX_UNPRICED = 50;

type RateMetric = "output_tps" | "decode_tps";

/** A setup's peak throughput, else its one stream's decode speed. */
interface Rate extends SetupItem {
  entry: Entry;
  metric: RateMetric;
}

/** Each setup's tokens per joule by one sensor, on the home board of its results in these uploads, or in all. */
function energyEntries(db: Db, setups: IndexedSetup[], sensor: string, uploads: string[]): Entry[] {
  const homes = readHomes(db, setups, TOKENS_PER_JOULE, uploads)
    .flat()
    .filter(({ board }) => board.target === sensor);
  return [...groupBy(homes, ({ board }) => board)].flatMap(([board, own]) => [
    ...rankedEntries(
      db,
      board,
      own.map(({ setup }) => setup),
      uploads,
    ).values(),
  ]);
}

function energyRows(db: Db, selection: Selection, limit: number): CostData["energy"] {
  return unique(boardsOf(db, TOKENS_PER_JOULE).map(({ target }) => target))
    .sort((a, b) => Number(a === "") - Number(b === "") || compareNames(a, b))
    .flatMap((sensor) => {
      const list = keptList(db, JSON.stringify(["energy", sensor, selection.uploads]), {
        itemsOf: (setups) => energyEntries(db, setups, sensor, selection.uploads),
        compare: rankOrder(TOKENS_PER_JOULE),
      });
      return itemsOf(list, selection.among(list.keys).subarray(0, limit)).map((entry) => ({
        ...entry.setup.setup,
        sensor: sensor || null,
        tokens_per_joule: entry.value,
        figure: figureOf(db, entry, TOKENS_PER_JOULE),
      }));
    });
}

function ratesOf(db: Db, setups: IndexedSetup[], uploads: string[]): Rate[] {
  const rates = new Map<IndexedSetup, Rate>();
  for (const metric of ["decode_tps", "output_tps"] as const) {
    for (const [setup, entry] of rankedEntries(db, defaultBoard(metric), setups, uploads))
      rates.set(setup, { setup, entry, metric });
  }
  return [...rates.values()];
}

function fastestFirst(a: Rate, b: Rate): number {
  return b.entry.value - a.entry.value;
}

/** The draw at the wall at the rate's own workload, else at an unstated one: one user's watts say little of sixteen's. */
function wallWatts(db: Db, { setup, entry, metric }: Rate, uploads: string[]): number | null {
  const figure = figureOf(db, entry, metric);
  const [{ level }, lengths] = [figure, lengthsOf(figure)];
  const readings = observe(runsOfSetup(db, setup.key, uploads)).filter(
    ({ measurement, rankable, lengths: own }) =>
      rankable &&
      measurement.metric === "power_w" &&
      measurement.target === "wall" &&
      (own.input === null || isSamePrompt(own, lengths)) &&
      (own.output === null || isSameLength(own.output, lengths.output)),
  );
  const atLevel = readings.filter((found) => found.level === level);
  const anyLevel = readings.filter((found) => found.level === "unstated" || found.point.concurrency_assumed);
  const fitting = atLevel.length > 0 ? atLevel : anyLevel;
  return fitting.length > 0 ? reduce(fitting).value : null;
}

function costsOf(
  db: Db,
  setups: IndexedSetup[],
  uploads: string[],
): (Rate & { price: Price; cost: ReturnType<typeof costOf> })[] {
  const priced = setups.filter(({ host }) => host.price);
  const wall = { ...defaultBoard("power_w"), target: "wall" };
  const metered = new Set(readEntries(db, wall, priced, uploads).map(({ setup }) => setup));
  return ratesOf(db, priced, uploads).map((rate) => {
    const price = rate.setup.host.price as Price;
    const needsSensor = metered.has(rate.setup) && !price.price_per_hour && !price.watts;
    return { ...rate, price, cost: costOf(price, rate.entry.value, needsSensor ? wallWatts(db, rate, uploads) : null) };
  });
}

/** Those with the fastest setups first. */
function unpricedHosts(db: Db, selection: Selection): CostData["unpriced_hosts"] {
  const list = keptList(db, JSON.stringify(["unpriced", selection.uploads]), {
    itemsOf: (setups) =>
      ratesOf(
        db,
        setups.filter(({ host }) => !host.price),
        selection.uploads,
      ),
    compare: fastestFirst,
  });
  const hosts = new Set<Host>();
  for (const key of selection.among(list.keys)) if (hosts.add(itemOf(list, key).setup.host).size >= MAX_UNPRICED) break;
  return [...hosts].map(({ id, label }) => ({ id, label }));
}

export function loadCost(db: Db, query: PagedQuery): CostData {
  const selection = select(db, query);
  const costs = keptList(db, JSON.stringify(["cost", selection.uploads]), {
    itemsOf: (setups) => costsOf(db, setups, selection.uploads),
    compare: (a, b) =>
      compareNames(a.price.currency, b.price.currency) ||
      a.cost.per_million_tokens - b.cost.per_million_tokens ||
      fastestFirst(a, b),
  });
  const { items, paging } = pageOf(
    db,
    costs,
    query,
    selection,
    step(db, "all setups", () => setupIndex(db).keys),
  );
  return {
    ...paging,
    unpriced_hosts: unpricedHosts(db, selection),
    energy: energyRows(db, selection, query.limit),
    rows: items.map(({ entry, metric, price, cost }) => ({
      ...entry.setup.setup,
      rate_metric: metric,
      price,
      ...cost,
      figure: figureOf(db, entry, metric),
    })),
  };
}
