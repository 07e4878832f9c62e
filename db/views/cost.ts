import { costOf } from "@/lib/analysis/cost";
import { TOKENS_PER_JOULE } from "@/lib/analysis/energy";
import { defaultBoard } from "@/lib/boards/board";
import { observe } from "@/lib/summary/observation";
import { reduce } from "@/lib/summary/reduce";
import { compareNames, groupBy, unique } from "@/lib/util/collections";
import type { CostData, PagedQuery } from "@/lib/views/analyses";
import { isSameLength, isSamePrompt, lengthsOf } from "@/lib/workload/lengths";
import { remember } from "../cache";
import type { Db } from "../connection";
import { type Entry, entriesOn, figureOf, homesOf, setupsOn } from "../index/boards";
import { type Selection, select } from "../index/selection";
import { type IndexedSetup, setupIndex } from "../index/setups";
import { runsOfSetup } from "../read/stored-runs";
import { pageOf } from "./page-of";

const MAX_UNPRICED = 50;

type RateMetric = "output_tps" | "decode_tps";

function energyRows(db: Db, selection: Selection, limit: number): CostData["energy"] {
  const entries = [...groupBy(homesOf(db, TOKENS_PER_JOULE), ({ board }) => board)].flatMap(([board, homes]) => {
    const atHome = new Set(homes.map(({ setup }) => setup));
    return entriesOn(db, board, selection).flatMap((entry) =>
      entry.ranked && atHome.has(entry.setup) ? [{ entry, sensor: board.target || null }] : [],
    );
  });
  return [...groupBy(entries, ({ sensor }) => sensor)]
    .sort(([a], [b]) => Number(a === null) - Number(b === null) || compareNames(a ?? "", b ?? ""))
    .flatMap(([, own]) => own.sort((a, b) => b.entry.value - a.entry.value).slice(0, limit))
    .map(({ entry, sensor }) => ({
      ...entry.setup.setup,
      sensor,
      tokens_per_joule: entry.value,
      figure: figureOf(db, entry, TOKENS_PER_JOULE),
    }));
}

/** Each setup's peak throughput, else its one stream's decode speed. */
function generationRates(db: Db, selection: Selection): Map<IndexedSetup, { entry: Entry; metric: RateMetric }> {
  const rates = new Map<IndexedSetup, { entry: Entry; metric: RateMetric }>();
  for (const metric of ["decode_tps", "output_tps"] as const) {
    for (const entry of entriesOn(db, defaultBoard(metric), selection))
      if (entry.ranked) rates.set(entry.setup, { entry, metric });
  }
  return rates;
}

/** The draw at the wall at the rate's own workload, else at an unstated one: one user's watts say little of sixteen's. */
function wallWatts(db: Db, rate: Entry, metric: RateMetric, uploads: string[]): number | null {
  const { setup } = rate;
  const find = (): number | null => {
    const figure = figureOf(db, rate, metric);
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
  };
  return uploads.length > 0 ? find() : remember(db, `wall watts ${setup.key}`, find);
}

export function loadCost(db: Db, query: PagedQuery): CostData {
  const { hosts, all } = setupIndex(db);
  const selection = select(db, query);
  const rates = generationRates(db, selection);
  const metered = new Set(setupsOn(db, { ...defaultBoard("power_w"), target: "wall" }));
  const costs = [...rates].flatMap(([setup, { entry, metric }]) => {
    const price = hosts.get(setup.facets.host)?.price;
    if (!price) return [];
    const needsSensor = metered.has(setup) && !price.price_per_hour && !price.watts;
    const watts = needsSensor ? wallWatts(db, entry, metric, selection.uploads) : null;
    return [{ entry, metric, price, cost: costOf(price, entry.value, watts) }];
  });
  costs.sort(
    (a, b) => compareNames(a.price.currency, b.price.currency) || a.cost.per_million_tokens - b.cost.per_million_tokens,
  );
  const { items, paging } = pageOf(db, costs, query, selection, all);
  return {
    ...paging,
    energy: energyRows(db, selection, query.limit),
    rows: items.map(({ entry, metric, price, cost }) => ({
      ...entry.setup.setup,
      rate_metric: metric,
      price,
      ...cost,
      figure: figureOf(db, entry, metric),
    })),
    unpriced_hosts: unique([...rates.keys()].map(({ facets }) => hosts.get(facets.host)))
      .flatMap((host) => (host && !host.price ? [{ id: host.id, label: host.label }] : []))
      .slice(0, MAX_UNPRICED),
  };
}
