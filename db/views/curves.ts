import { frontierOf } from "@/lib/analysis/trade-off";
import { type Axis, axisSchema } from "@/lib/boards/curve";
import { conditionsLabel, joinLabel, setupLabel } from "@/lib/text/labels";
import type { CurvesData, CurvesQuery, TradeOffData, TradeOffQuery } from "@/lib/views/curves";
import type { Db } from "../connection";
import { curveSuffix } from "../ids";
import { setupsOnAxis, setupsWithCurves } from "../memory/curves";
import { countFacets } from "../memory/facets";
import type { IndexedSetup } from "../memory/indexed-setup";
import { itemOf } from "../memory/kept";
import { resolveSetup } from "../memory/resolve-ids";
import { type Selection, select } from "../memory/selection";
import { setupIndex } from "../memory/setups";
import { type CurveFilter, type CurveReference, curvesOfSetup, loadSeries, seriesId } from "../read/series";

const MAX_CANDIDATES = 100;

export function curveFilter(
  { x, context, concurrency }: Pick<CurvesQuery, "x" | "context" | "concurrency">,
  { uploads }: Selection,
): CurveFilter {
  const held_at = x === "context" ? concurrency : context === "default" ? undefined : context;
  return { axis: x, held_at: held_at || undefined, uploads };
}

/** Every setup's first curve comes before any setup's second, so that one large sweep does not crowd out the rest. */
function firstCurves(
  db: Db,
  selection: Selection,
  filter: CurveFilter,
  minPoints: number,
  most: number,
): CurveReference[] {
  const list = setupsWithCurves(db, filter);
  const setups: IndexedSetup[] = [];
  for (const key of selection.among(list.keys)) {
    const { setup, longest } = itemOf(list, key);
    if (longest >= minPoints && setups.push(setup) >= most) break;
  }
  return setups
    .flatMap((setup) =>
      curvesOfSetup(db, setup, filter)
        .filter(({ length }) => length >= minPoints)
        .map((curve, turn) => ({ curve, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
    .slice(0, most)
    .map(({ curve }) => curve);
}

export function namedCurves(db: Db, ids: string[], axis: Axis, uploads: string[]): CurveReference[] {
  return ids.flatMap((id) => {
    const [setupId = "", suffix] = id.split(".");
    const setup = setupIndex(db).byId.get(resolveSetup(db, setupId) ?? "");
    // A curve that was named by its lengths may since have become the fullest of its classes.
    const isNamed = (curve: CurveReference): boolean =>
      curve.suffix === suffix || curveSuffix({ ...curve.conditions, secondary: true }) === suffix;
    return setup ? curvesOfSetup(db, setup, { axis, uploads }).filter(isNamed) : [];
  });
}

export function loadCurves(db: Db, query: CurvesQuery): CurvesData {
  const { x, offset, limit } = query;
  const selection = select(db, query);
  const minPoints = query.min_points ?? 2;
  const axes = axisSchema.options.filter((axis) => setupsOnAxis(db, axis, 2).length > 0);
  const facets = query.facets ? countFacets(db, setupsOnAxis(db, x, minPoints), selection) : undefined;
  const most = Math.max(offset + limit, facets ? MAX_CANDIDATES : 0);
  const found = firstCurves(db, selection, curveFilter(query, selection), minPoints, most);
  const drawn =
    query.series.length > 0 ? namedCurves(db, query.series, x, selection.uploads) : found.slice(offset, offset + limit);
  const data: CurvesData = { series: drawn.map((curve) => loadSeries(db, curve)), x, log: query.log, axes };
  if (!facets) return data;
  const listed = new Set(found.map(seriesId));
  const candidates = [...drawn.filter((curve) => !listed.has(seriesId(curve))), ...found].map((curve) => ({
    series: seriesId(curve),
    label: joinLabel(setupLabel(curve.setup.setup), conditionsLabel(curve.conditions)),
    points: curve.length,
  }));
  return { ...data, candidates, facets };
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
