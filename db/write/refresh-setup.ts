import { type Board, boardKey } from "@/lib/boards/board";
import type { Axis, CurveConditions } from "@/lib/boards/curve";
import type { Figure } from "@/lib/boards/figure";
import type { Point } from "@/lib/results/reading";
import { type Curve, curvesOf } from "@/lib/summary/curves";
import { observe } from "@/lib/summary/observation";
import { compareSittings, sittingsOf } from "@/lib/summary/sittings";
import { type Standing, standingsOf } from "@/lib/summary/standings";
import { unique } from "@/lib/util/collections";
import { lengthsOf } from "@/lib/workload/lengths";
import { type Db, statement } from "../connection";
import { hashOf } from "../ids";
import { packFigure } from "../packed-figure";
import { runsOfSetup, type StoredRun } from "../read/stored-runs";
import { withBulkIndex } from "./bulk-index";

const UPSERT_BOARD = `INSERT INTO boards (metric, target, level, context, output) VALUES (@metric, @target, @level, @context, @output)
  ON CONFLICT DO UPDATE SET metric = metric RETURNING key`;
const INSERT_STANDING = `INSERT INTO standings (board_key, setup_key, value, day, ranked, home, extra, input_tokens, depth_tokens,
  output_tokens, tier, preference, figure) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const INSERT_CURVE =
  "INSERT INTO curves (setup_key, axis, length, suffix, conditions, points) VALUES (?, ?, ?, ?, ?, ?)";
const UPDATE_SETUP = `UPDATE setups SET model_name = ?, hardware = ?, device_count = ?, params_b = ?, active_params_b = ?,
  weights_bytes = ?, uploads = ?, latest_day = ?, concurrency_points = ?, rate_points = ?, context_points = ?, history_points = ?
  WHERE key = ?`;
const STATED = ["model_name", "hardware", "device_count", "params_b", "active_params_b", "weights_bytes"] as const;
/** Up to this many figures, a setup's further curves take a few milliseconds to work out, and are not stored. */
const MAX_TO_REDUCE_ON_DEMAND = 1000;
const CACHE_KIB = 128 * 1024;
const AXES: Axis[] = ["concurrency", "rate", "context"];

/** The fullest curve of its classes is named by those alone, so its id outlasts a change in its lengths. */
export function curveSuffix(conditions: CurveConditions): string {
  const { axis, context, output, level, engine_version, secondary, lengths } = conditions;
  const exact = secondary && lengths ? [lengths.input, lengths.depth, lengths.output] : [];
  return hashOf(JSON.stringify([axis, context, output, level, engine_version, ...exact]), 6);
}

export function dayNumber(day: string): number {
  return Number(day.replaceAll("-", ""));
}

function insertStandings(
  db: Db,
  setupKey: number,
  standings: Standing[],
  keyOf: (board: Board) => number | undefined,
): void {
  const insert = statement(db, INSERT_STANDING);
  let [last, packed, day]: [Figure | undefined, string, number] = [undefined, "", 0];
  for (const { board, figure, ranked, home, extra, tier, preference } of standings) {
    // A figure on the default board follows itself on the board of its class.
    if (figure.day !== last?.day) day = dayNumber(figure.day);
    if (figure !== last) packed = packFigure(figure);
    last = figure;
    const { input, depth, output } = lengthsOf(figure);
    insert.run(
      keyOf(board),
      setupKey,
      figure.value,
      day,
      Number(ranked),
      Number(home),
      Number(extra),
      input,
      depth,
      output,
      tier,
      preference,
      packed,
    );
  }
}

function updateSetup(db: Db, key: number, runs: StoredRun[], curves: Curve[]): void {
  const sittingOf = sittingsOf(runs);
  const inOrder = runs.toSorted((a, b) => compareSittings(sittingOf(a), sittingOf(b)));
  const stated = STATED.map((column) => inOrder.findLast((run) => run[column] !== null)?.[column] ?? null);
  const longest = AXES.map((axis) =>
    curves.reduce((most, { conditions, length }) => (conditions.axis === axis ? Math.max(most, length) : most), 0),
  );
  const steps = unique(
    runs.filter(({ points, status }) => points.length > 0 || status === "failed").map(sittingOf),
  ).length;
  statement(db, UPDATE_SETUP).run(
    stated,
    JSON.stringify(unique(runs.map(({ upload }) => upload))),
    inOrder.at(-1)?.day,
    longest,
    steps,
    key,
  );
}

function refreshSetup(
  db: Db,
  key: number,
  keyOf: (board: Board) => number | undefined,
  atHand: Map<string, Point[]>,
): void {
  statement(db, "DELETE FROM standings WHERE setup_key = ?").run(key);
  statement(db, "DELETE FROM curves WHERE setup_key = ?").run(key);
  const runs = runsOfSetup(db, key, [], atHand);
  if (runs.length === 0) {
    statement(db, "DELETE FROM setups WHERE key = ?").run(key);
    return;
  }
  const observations = observe(runs);
  insertStandings(db, key, standingsOf(observations), keyOf);
  const curves = curvesOf(observations);
  for (const curve of curves) {
    const { conditions, length } = curve;
    const isListedFirst = curve === curves.find((found) => found.conditions.axis === conditions.axis);
    const points = isListedFirst || observations.length > MAX_TO_REDUCE_ON_DEMAND ? JSON.stringify(curve.points) : null;
    statement(db, INSERT_CURVE).run(
      key,
      conditions.axis,
      length,
      curveSuffix(conditions),
      JSON.stringify(conditions),
      points,
    );
  }
  updateSetup(db, key, runs, curves);
}

/** Makes the summaries of these setups agree with their runs, and removes those that have none. */
export function refreshSetups(db: Db, setupKeys: Iterable<number>, atHand: Map<string, Point[]>): void {
  // Each setup writes to every board's part of the index; with SQLite's small default cache those pages spill and return.
  db.sqlite.pragma(`cache_size = -${CACHE_KIB}`);
  const boardKeys = new Map<string, number | undefined>();
  const keyOf = (board: Board): number | undefined => {
    const name = boardKey(board);
    if (!boardKeys.has(name)) boardKeys.set(name, statement<number>(db, UPSERT_BOARD).pluck().get(board));
    return boardKeys.get(name);
  };
  const keys = [...setupKeys];
  withBulkIndex(db, keys.length, () => {
    for (const key of keys) refreshSetup(db, key, keyOf, atHand);
  });
  statement(db, "DELETE FROM boards WHERE NOT EXISTS (SELECT 1 FROM standings WHERE board_key = boards.key)").run();
}
