import { bandwidthShare, devicesReading, weightsGb } from "@/lib/analysis/bandwidth-share";
import { defaultBoard } from "@/lib/boards/board";
import type { EfficiencyData, PagedQuery } from "@/lib/views/analyses";
import type { Db } from "../connection";
import { boardList, rankOrder } from "../memory/boards";
import { keptList } from "../memory/kept";
import { select } from "../memory/selection";
import { figureOf, rankedEntries } from "../read/entries";
import { pageOf } from "./page-of";

/** Figures first, then the rows that one answer would give a figure. */
const STATE_ORDER = ["within", "over", "far_over", "mixture", "unknown", "offloaded"];

export function loadEfficiency(db: Db, query: PagedQuery): EfficiencyData {
  const board = defaultBoard("decode_tps");
  const selection = select(db, query);
  const byRank = rankOrder(board.metric);
  const shares = keptList(db, JSON.stringify(["efficiency", selection.uploads]), {
    itemsOf: (setups) =>
      [...rankedEntries(db, board, setups, selection.uploads)].map(([setup, entry]) => ({
        setup,
        entry,
        result: bandwidthShare(setup.rig, entry.value),
      })),
    compare: (a, b) =>
      STATE_ORDER.indexOf(a.result.state) - STATE_ORDER.indexOf(b.result.state) ||
      (b.result.share ?? 0) - (a.result.share ?? 0) ||
      byRank(a.entry, b.entry),
  });
  const { items, paging } = pageOf(db, shares, query, selection, boardList(db, board).keys);
  const rows = items.map(({ entry, result }) => {
    const { rig, setup } = entry.setup;
    const { params_b, active_params_b, bandwidth_gbs } = rig;
    const inputs = {
      weights_gb: weightsGb(rig),
      weights_stated: rig.weights_bytes !== null,
      params_b,
      active_params_b,
      bandwidth_gbs,
      devices: devicesReading(rig),
    };
    return { ...setup, ...result, ...inputs, figure: figureOf(db, entry, board.metric) };
  });
  return { ...paging, rows };
}
