import { z } from "zod";
import { flatRowSchema } from "../results/flat-row";
import { classParameter, filtersSchema, levelParameter, limit, offset } from "../views/filters";

export const EXPORT_FORMATS = ["csv", "jsonl", "parquet"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const measurementsQuery = filtersSchema.extend({
  metric: z.string().max(100).optional().describe("Only this metric."),
  target: z.string().max(100).optional().describe("Only this sensor, path or variant, or `none`."),
  concurrency: levelParameter.optional().describe("Only points with this many users, at `rate-N`, or `unstated`."),
  context: classParameter
    .optional()
    .describe("Only points of this context class; `default` is the range that the metric's leaderboard ranks."),
  phase: z.enum(["warm", "cold"]).optional().describe("Only points of this phase."),
  run: z.string().max(64).optional().describe("Only this run, by its id."),
  format: z
    .enum(["json", ...EXPORT_FORMATS])
    .default("json")
    .describe("Any but `json` streams everything that matches."),
  limit: limit(100, 10_000),
  offset,
});
export type MeasurementsQuery = z.infer<typeof measurementsQuery>;

export const measurementsSchema = z.object({ total: z.number(), rows: z.array(flatRowSchema) });
export type Measurements = z.infer<typeof measurementsSchema>;
