import { sql } from "drizzle-orm";
import { index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { CurveConditions } from "@/lib/boards/curve";

// Worked out from the results at write time, for the views to read.

export const boards = sqliteTable(
  "boards",
  {
    key: integer().primaryKey(),
    metric: text().notNull(),
    target: text().notNull(),
    level: text().notNull(),
    context: text().notNull(),
    output: text().notNull(),
  },
  (table) => [uniqueIndex("boards_identity").on(table.metric, table.target, table.level, table.context, table.output)],
);

/** The leaderboards' summary: one row per setup and board, and an extra one for each other workload there. */
export const standings = sqliteTable(
  "standings",
  {
    key: integer().primaryKey(),
    board_key: integer().notNull(),
    setup_key: integer().notNull(),
    value: real().notNull(),
    /** As the number YYYYMMDD. */
    day: integer().notNull(),
    ranked: integer({ mode: "boolean" }).notNull(),
    home: integer({ mode: "boolean" }).notNull(),
    extra: integer({ mode: "boolean" }).notNull().default(false),
    input_tokens: integer(),
    depth_tokens: integer().notNull().default(0),
    output_tokens: integer(),
    /** These two choose among the rows of a setup that have the lengths asked for. The lowest is taken. */
    tier: integer().notNull().default(0),
    preference: integer().notNull().default(0),
    /** As `packFigure` writes it. */
    figure: text().notNull(),
  },
  (table) => [
    index("standings_board").on(
      table.board_key,
      table.setup_key,
      table.value,
      table.day,
      table.ranked,
      table.extra,
      table.input_tokens,
      table.depth_tokens,
      table.output_tokens,
      table.tier,
      table.preference,
    ),
    index("standings_setup").on(table.setup_key),
    index("standings_home").on(table.board_key, table.setup_key).where(sql`${table.home} = 1`),
  ],
);

export const curves = sqliteTable(
  "curves",
  {
    key: integer().primaryKey(),
    setup_key: integer().notNull(),
    axis: text().notNull(),
    length: integer().notNull(),
    /** A series' id is its setup's id, a dot, and this. */
    suffix: text().notNull(),
    conditions: text({ mode: "json" }).$type<CurveConditions>().notNull(),
    /** JSON. Null where they are worked out when asked for. */
    points: text(),
  },
  (table) => [index("curves_setup").on(table.setup_key, table.axis)],
);
