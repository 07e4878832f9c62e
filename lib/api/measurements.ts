import { z } from "zod";
import { flatRowSchema } from "../flat-row";
import { filtersSchema, limit, offset } from "../views/filters";

export const EXPORT_FORMATS = ["csv", "jsonl", "parquet"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const measurementsQuery = filtersSchema.extend({
  metric: z.string().max(100).optional().describe("Only this metric."),
  target: z.string().max(100).optional().describe("Only this sensor, path or variant."),
  concurrency: z.coerce.number().int().min(1).optional().describe("Only points with this many users."),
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
