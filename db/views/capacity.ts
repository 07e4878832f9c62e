import { capacityOf, type Load, loadsOf, type ServiceLimits, usersServed } from "@/lib/analysis/capacity";
import type { CapacityData, CapacityQuery, CapacityRow } from "@/lib/views/curves";
import { remember } from "../cache";
import type { Db } from "../connection";
import { reachesBeyond } from "../index/boards";
import { countFacets, positionsOf } from "../index/facets";
import { select } from "../index/selection";
import type { IndexedSetup } from "../index/setups";
import { outagesOn } from "../read/outages";
import { type CurveReference, loadSeries, setupsWithCurves } from "../read/series";
import { fittingCurves, namedCurves } from "./curves";

const DEFAULT_MIN_DECODE_TPS = 20;

function limitsOf({ min_decode_tps, max_ttft_s }: CapacityQuery): Required<ServiceLimits> {
  const unset = min_decode_tps === undefined && max_ttft_s === undefined;
  return { min_decode_tps: unset ? DEFAULT_MIN_DECODE_TPS : min_decode_tps || null, max_ttft_s: max_ttft_s || null };
}

function judgedCurve(db: Db, setup: IndexedSetup, query: CapacityQuery): CurveReference[] {
  return fittingCurves(db, setup, { ...query, x: "concurrency" }).slice(0, 1);
}

function rowOf(db: Db, curve: CurveReference, query: CapacityQuery): CapacityRow {
  const series = loadSeries(curve);
  const outages = outagesOn(db, curve.setup, series, query.upload);
  const capacity = capacityOf(series.points, limitsOf(query), outages);
  return { ...series, ...capacity, uploads: outages.map(({ upload }) => upload) };
}

/** Null where the setup has no curve that fits. Kept in memory, since every setup is judged anew for each limit. */
function loadsOfSetup(db: Db, setup: IndexedSetup, query: CapacityQuery): Load[] | null {
  const read = (): Load[] | null => {
    const [series] = judgedCurve(db, setup, query).map(loadSeries);
    return series ? loadsOf(series.points, outagesOn(db, setup, series, query.upload)) : null;
  };
  if (reachesBeyond(setup, query.upload)) return read();
  const known = remember(db, `loads ${query.context}`, () => new Map<IndexedSetup, Load[] | null>());
  if (!known.has(setup)) known.set(setup, read());
  return known.get(setup) ?? null;
}

/** The setups measured at several levels come first, and of each kind those that serve the most users. */
function inOrder(db: Db, setups: IndexedSetup[], query: CapacityQuery): IndexedSetup[] {
  const limits = limitsOf(query);
  return setups
    .flatMap((setup) => {
      const loads = loadsOfSetup(db, setup, query);
      return loads ? [{ setup, swept: Number(loads.length > 1), users: usersServed(loads, limits) }] : [];
    })
    .sort((a, b) => b.swept - a.swept || b.users - a.users)
    .map(({ setup }) => setup);
}

export function loadCapacity(db: Db, query: CapacityQuery): CapacityData {
  const { offset, limit, log } = query;
  const selection = select(db, query);
  const available = setupsWithCurves(db, "concurrency");
  const facets = query.facets ? countFacets(db, positionsOf(available), selection) : undefined;
  const page = { offset, limit, ...limitsOf(query), log, facets };
  if (query.series.length > 0) {
    const rows = namedCurves(db, query.series, "concurrency", query.upload)
      .map((curve) => rowOf(db, curve, query))
      .sort((a, b) => (b.passes_at ?? 0) - (a.passes_at ?? 0));
    return { rows, total: rows.length, ...page };
  }
  const setups = inOrder(db, available.filter(selection.matches), query);
  const curves = setups.slice(offset, offset + limit).flatMap((setup) => judgedCurve(db, setup, query));
  return { rows: curves.map((curve) => rowOf(db, curve, query)), total: setups.length, ...page };
}
