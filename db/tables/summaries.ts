import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Thresholds } from "@/lib/analysis/capacity";
import type { Axis, CurveConditions, CurvePoint } from "@/lib/boards/curve";
import type { Checkpoint } from "@/lib/summary/checkpoint";
import type { UploadOutage } from "@/lib/summary/outages";

// Worked out from the results at write time, for the views to read.

/** The rows and curves of one setup, from all its results or from one upload's. It is replaced, never changed. */
export const summaries = sqliteTable("summaries", {
  key: integer().primaryKey(),
  /** The keys of its home boards: for each metric and target, the one nearest the default workload. */
  homes: text({ mode: "json" }).$type<number[]>().notNull(),
});

/** The counts here and in `boardLengths` are of setups' whole summaries. */
export const boards = sqliteTable(
  "boards",
  {
    key: integer().primaryKey(),
    metric: text().notNull(),
    target: text().notNull(),
    level: text().notNull(),
    context: text().notNull(),
    output: text().notNull(),
    standings: integer().notNull().default(0),
    homes: integer().notNull().default(0),
  },
  (table) => [uniqueIndex("boards_identity").on(table.metric, table.target, table.level, table.context, table.output)],
);

/** The lengths at which a board has figures. An unstated one is -1, since nulls never conflict in a key. */
export const boardLengths = sqliteTable(
  "board_lengths",
  {
    board_key: integer().notNull(),
    input: integer().notNull(),
    depth: integer().notNull(),
    output: integer().notNull(),
    standings: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.board_key, table.input, table.depth, table.output] })],
);

/** One row per summary and board, and an extra one for each other workload there. */
export const standings = sqliteTable(
  "standings",
  {
    key: integer().primaryKey(),
    board_key: integer().notNull(),
    summary_key: integer().notNull(),
    value: real().notNull(),
    /** As the number YYYYMMDD. */
    day: integer().notNull(),
    ranked: integer({ mode: "boolean" }).notNull(),
    home: integer({ mode: "boolean" }).notNull(),
    extra: integer({ mode: "boolean" }).notNull(),
    input: integer(),
    depth: integer().notNull(),
    output: integer(),
    /** These two choose among the rows of a setup that have the lengths asked for. The lowest is taken. */
    tier: integer().notNull(),
    preference: integer().notNull(),
    /** As `packFigure` writes it. */
    figure: text().notNull(),
  },
  (table) => [
    // It holds all that ranking reads, so that loading a board never touches the figures.
    index("standings_board").on(
      table.board_key,
      table.summary_key,
      table.extra,
      table.value,
      table.day,
      table.ranked,
      table.input,
      table.depth,
      table.output,
      table.tier,
      table.preference,
    ),
    index("standings_summary").on(table.summary_key),
  ],
);

/** In the order of their keys, a summary's most telling curve comes first. */
export const curves = sqliteTable(
  "curves",
  {
    key: integer().primaryKey(),
    summary_key: integer().notNull(),
    axis: text().$type<Axis>().notNull(),
    held_at: text().notNull(),
    length: integer().notNull(),
    /** A series' id is its setup's id, a dot, and this. */
    suffix: text().notNull(),
    conditions: text({ mode: "json" }).$type<CurveConditions>().notNull(),
    outages: text({ mode: "json" }).$type<UploadOutage[]>().notNull(),
    thresholds: text({ mode: "json" }).$type<Thresholds>(),
  },
  (table) => [index("curves_summary").on(table.summary_key, table.axis)],
);

/** A curve with no row here is of a small setup, and is worked out when it is drawn. */
export const curvePoints = sqliteTable("curve_points", {
  curve_key: integer().primaryKey(),
  points: text({ mode: "json" }).$type<CurvePoint[]>().notNull(),
});

export const checkpoints = sqliteTable("checkpoints", {
  setup_key: integer().primaryKey(),
  checkpoint: text({ mode: "json" }).$type<Checkpoint>().notNull(),
});

/** The generation that last changed or removed each setup, so that a process brings only those up to date. */
export const setupChanges = sqliteTable(
  "setup_changes",
  { setup_key: integer().primaryKey(), generation: integer().notNull() },
  (table) => [index("setup_changes_generation").on(table.generation)],
);
