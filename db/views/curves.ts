import { frontierOf } from "@/lib/analysis/trade-off";
import { type Axis, axisSchema } from "@/lib/boards/curve";
import { conditionsLabel, joinLabel, setupLabel } from "@/lib/text/labels";
import type { CurvesData, CurvesQuery, TradeOffData, TradeOffQuery } from "@/lib/views/curves";
import type { Db } from "../connection";
import { countFacets, positionsOf } from "../index/facets";
import { resolveSetup } from "../index/resolve-ids";
import { select } from "../index/selection";
import { type IndexedSetup, setupIndex } from "../index/setups";
import { type CurveReference, curvesOfSetup, loadSeries, setupsWithCurves } from "../read/series";
import { curveSuffix } from "../write/refresh-setup";

const MAX_CANDIDATES = 100;

type CurveFilter = Pick<CurvesQuery, "x" | "context" | "concurrency" | "upload">;

export function fittingCurves(
  db: Db,
  setup: IndexedSetup,
  { x, context, concurrency, upload }: CurveFilter,
): CurveReference[] {
  return curvesOfSetup(db, setup, x, upload).filter(({ conditions }) =>
    x === "context"
      ? !concurrency || conditions.level === concurrency
      : !context || context === "default" || String(conditions.context ?? "unstated") === context,
  );
}

/** Lazily, since the first few are all that a page needs. */
function* matching(setups: IndexedSetup[], passes: (setup: IndexedSetup) => boolean): Generator<IndexedSetup> {
  for (const setup of setups) if (passes(setup)) yield setup;
}

/** Every setup's first curve comes before any setup's second, so that one large sweep does not crowd out the rest. */
function firstCurves(
  db: Db,
  setups: Iterable<IndexedSetup>,
  filter: CurveFilter,
  minPoints: number,
  most: number,
): CurveReference[] {
  const perSetup: CurveReference[][] = [];
  for (const setup of setups) {
    if (perSetup.length >= most) break;
    const own = fittingCurves(db, setup, filter).filter(({ length }) => length >= minPoints);
    if (own.length > 0) perSetup.push(own);
  }
  return perSetup
    .flatMap((own) => own.map((curve, turn) => ({ curve, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, most)
    .map(({ curve }) => curve);
}

export function namedCurves(db: Db, ids: string[], axis: Axis, uploads: string[]): CurveReference[] {
  return ids.flatMap((id) => {
    const [setupId = "", suffix] = id.split(".");
    const setup = setupIndex(db).byId.get(resolveSetup(db, setupId) ?? "");
    // A curve that was named by its lengths may since have become the fullest of its classes.
    const isNamed = ({ id: own, conditions }: CurveReference): boolean =>
      own.endsWith(`.${suffix}`) || curveSuffix({ ...conditions, secondary: true }) === suffix;
    return setup ? curvesOfSetup(db, setup, axis, uploads).filter(isNamed) : [];
  });
}

export function loadCurves(db: Db, query: CurvesQuery): CurvesData {
  const { x, offset, limit } = query;
  const selection = select(db, query);
  const minPoints = query.min_points ?? 2;
  const setups = matching(setupsWithCurves(db, x), (setup) => selection.matches(setup) && setup.points[x] >= minPoints);
  const found = firstCurves(db, setups, query, minPoints, Math.max(offset + limit, query.facets ? MAX_CANDIDATES : 0));
  const drawn =
    query.series.length > 0 ? namedCurves(db, query.series, x, query.upload) : found.slice(offset, offset + limit);
  const data: CurvesData = {
    series: drawn.map(loadSeries),
    x,
    log: query.log,
    axes: axisSchema.options.filter((axis) => (setupsWithCurves(db, axis)[0]?.points[axis] ?? 0) > 1),
  };
  if (!query.facets) return data;
  const candidates = [...drawn.filter(({ id }) => !found.some((curve) => curve.id === id)), ...found].map(
    ({ id, setup, conditions, length }) => ({
      series: id,
      label: joinLabel(setupLabel(setup.setup), conditionsLabel(conditions)),
      points: length,
    }),
  );
  const available = setupsWithCurves(db, x).filter(({ points }) => points[x] >= minPoints);
  return { ...data, candidates, facets: countFacets(db, positionsOf(available), selection) };
}

export function loadTradeOff(db: Db, query: TradeOffQuery): TradeOffData {
  const curves = loadCurves(db, { ...query, x: "concurrency" });
  const { per_device } = query;
  const frontiers = {
    decode_tps: frontierOf(curves.series, "decode_tps", per_device),
    ttft_s: frontierOf(curves.series, "ttft_s", per_device),
  };
  return { ...curves, per_device, frontiers };
}
