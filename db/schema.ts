import { sql } from "drizzle-orm";
import { blob, index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Price } from "@/lib/analysis/cost";
import type { CurveConditions } from "@/lib/curve";
import type { Corrections, Hints } from "@/lib/hints";
import type { FieldReport, Mapping } from "@/lib/mapping";
import type { Question, Settings, Unread, Warning } from "@/lib/reading";

// The truth: originals, and what users said about them.

export const uploads = sqliteTable("uploads", {
  id: text().primaryKey(),
  created_at: text().notNull(),
  uploader: text().notNull(),
  example: integer({ mode: "boolean" }).notNull(),
  withdrawn: integer({ mode: "boolean" }).notNull().default(false),
});

export const files = sqliteTable(
  "files",
  {
    id: text().primaryKey(),
    upload_id: text()
      .notNull()
      .references(() => uploads.id, { onDelete: "cascade" }),
    name: text().notNull(),
    size: integer().notNull(),
    hints: text({ mode: "json" }).$type<Hints>().notNull(),
    corrections: text({ mode: "json" }).$type<Corrections>().notNull(),
    /** The confirmed mapping that it is read with. */
    mapping: text({ mode: "json" }).$type<Mapping>(),
  },
  (table) => [index("files_upload").on(table.upload_id)],
);

export const originals = sqliteTable("originals", {
  file_id: text()
    .primaryKey()
    .references(() => files.id, { onDelete: "cascade" }),
  gzip: blob({ mode: "buffer" }).notNull(),
});

export const mappings = sqliteTable(
  "mappings",
  {
    shape: text().notNull(),
    owner: text().notNull(),
    mapping: text({ mode: "json" }).$type<Mapping>().notNull(),
    updated_at: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.shape, table.owner] })],
);

export const hostEdits = sqliteTable("host_edits", {
  id: text().primaryKey(),
  name: text(),
  hardware: text(),
  device_count: integer(),
  price: text({ mode: "json" }).$type<Price>(),
});

/** Every name that a host was given by renaming, in lower case, so that older links and scripts still find it. */
export const hostNames = sqliteTable("host_names", { name: text().primaryKey(), host_id: text().notNull() });

export const modelEdits = sqliteTable("model_edits", {
  id: text().primaryKey(),
  params_b: real(),
  active_params_b: real(),
});

export const merges = sqliteTable(
  "merges",
  {
    kind: text({ enum: ["model", "host"] }).notNull(),
    from_id: text().notNull(),
    from_label: text().notNull(),
    into_id: text().notNull(),
    into_name: text(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.from_id] })],
);

export const customHardware = sqliteTable("custom_hardware", {
  name: text().primaryKey(),
  memory_gb: real(),
  bandwidth_gbs: real(),
});

export const redirects = sqliteTable(
  "redirects",
  {
    kind: text({ enum: ["setup", "run", "model", "host"] }).notNull(),
    from_id: text().notNull(),
    to_id: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.from_id] })],
);

export const snapshots = sqliteTable("snapshots", {
  id: text().primaryKey(),
  created_at: text().notNull(),
  version: integer().notNull(),
  view: text().notNull(),
  path: text().notNull(),
  data: text().notNull(),
});

export const tokens = sqliteTable("tokens", {
  name: text().primaryKey(),
  hash: text().notNull().unique(),
  admin: integer({ mode: "boolean" }).notNull(),
  created_at: text().notNull(),
  revoked_at: text(),
});

// Rebuilt from the truth.

/** One row. Each change of the results counts it up, which tells every process to drop what it holds in memory. */
export const generation = sqliteTable("generation", { id: integer().primaryKey(), count: integer().notNull() });

export const readings = sqliteTable("readings", {
  file_id: text()
    .primaryKey()
    .references(() => files.id, { onDelete: "cascade" }),
  formats: text({ mode: "json" }).$type<string[]>().notNull(),
  runs: integer().notNull(),
  measurements: integer().notNull(),
  shape: text(),
  warnings: text({ mode: "json" }).$type<Warning[]>().notNull(),
  questions: text({ mode: "json" }).$type<Question[]>().notNull(),
  unread: text({ mode: "json" }).$type<Unread[]>().notNull(),
  mapping: text({ mode: "json" }).$type<Mapping>(),
  fields: text({ mode: "json" }).$type<FieldReport[]>().notNull(),
});

/** What a setup's runs state, taken from the latest that does. */
const statedColumns = () => ({
  model_name: text(),
  hardware: text(),
  device_count: integer(),
  params_b: real(),
  active_params_b: real(),
  weights_bytes: real(),
});

export const setups = sqliteTable("setups", {
  key: integer().primaryKey(),
  id: text().notNull().unique(),
  model_id: text(),
  quant: text(),
  host_id: text().notNull(),
  host_name: text(),
  engine: text(),
  settings: text({ mode: "json" }).$type<Settings>().notNull(),
  example: integer({ mode: "boolean" }).notNull(),
  ...statedColumns(),
  uploads: text({ mode: "json" }).$type<string[]>().notNull().default([]),
  latest_day: text().notNull().default(""),
  /** The points of its longest curve on each axis, and its distinct days and versions. */
  concurrency_points: integer().notNull().default(0),
  rate_points: integer().notNull().default(0),
  context_points: integer().notNull().default(0),
  history_points: integer().notNull().default(0),
});

export const runs = sqliteTable(
  "runs",
  {
    key: integer().primaryKey(),
    id: text().notNull().unique(),
    file_id: text().notNull(),
    upload_id: text().notNull(),
    setup_key: integer().notNull(),
    at: text().notNull(),
    engine_version: text(),
    date: text(),
    /** As measured, else as uploaded. */
    day: text().notNull(),
    status: text({ enum: ["ok", "failed"] }).notNull(),
    reason: text(),
    notes: text(),
    ...statedColumns(),
    warnings: text({ mode: "json" }).$type<Warning[]>().notNull(),
  },
  (table) => [
    index("runs_file").on(table.file_id),
    index("runs_setup").on(table.setup_key),
    index("runs_failed").on(table.day).where(sql`${table.status} = 'failed'`),
  ],
);

export const points = sqliteTable(
  "points",
  {
    key: integer().primaryKey(),
    run_key: integer().notNull(),
    concurrency: integer(),
    concurrency_assumed: integer({ mode: "boolean" }).notNull(),
    input_tokens: integer(),
    output_tokens: integer(),
    depth_tokens: integer().notNull(),
    cached_tokens: integer(),
    request_rate: real(),
    phase: text({ enum: ["warm", "cold"] }).notNull(),
    completed: integer(),
    failed: integer(),
  },
  (table) => [index("points_run").on(table.run_key)],
);

export const measurements = sqliteTable(
  "measurements",
  {
    key: integer().primaryKey(),
    point_key: integer().notNull(),
    metric: text().notNull(),
    value: real().notNull(),
    value_is: text().notNull(),
    unit: text().notNull(),
    /** JSON, or null for none. */
    stats: text(),
    basis: text(),
    target: text(),
    note: text(),
    source_at: text().notNull(),
    source_key: text().notNull(),
    source_written: text().notNull(),
  },
  (table) => [index("measurements_point").on(table.point_key)],
);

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

/** The leaderboards' summary: one row per setup and board. */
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
    /** As `packFigure` writes it. */
    figure: text().notNull(),
  },
  (table) => [
    index("standings_board").on(table.board_key, table.setup_key, table.value, table.day, table.ranked, table.home),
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
