import { z } from "zod";
import { CONDITIONS } from "./conditions";
import { METRIC_IDS, STATS } from "./metrics";

/** What one field of an unknown shape is. */
export const roleSchema = z.discriminatedUnion("as", [
  z.object({
    as: z.literal("metric"),
    metric: z.enum(METRIC_IDS),
    unit: z.string().max(20).describe("The unit that the file writes it in, such as `ms`."),
    stat: z.enum(STATS).optional().describe("Absent for a bare figure or a list of trials."),
    basis: z.enum(["client", "engine"]).optional(),
    target: z.string().max(100).optional(),
    phase: z.enum(["warm", "cold"]).optional(),
  }),
  z.object({ as: z.literal("condition"), condition: z.enum(CONDITIONS) }),
  z.object({ as: z.literal("setting") }),
  z.object({ as: z.literal("ignore") }),
]);
export type Role = z.infer<typeof roleSchema>;

export const mappingSchema = z.object({
  version: z.literal(1),
  shape: z.string().max(64).describe("A fingerprint of the field patterns that the mapping was made for."),
  fields: z
    .record(z.string(), roleSchema)
    .describe("Path pattern or column, to its role. Fields left out are inferred."),
});
export type Mapping = z.infer<typeof mappingSchema>;

export const fieldReportSchema = z.object({
  path: z.string(),
  samples: z.array(z.string()),
  role: roleSchema.nullable().describe("Null while a question about the field is open."),
  reason: z.string(),
});
export type FieldReport = z.infer<typeof fieldReportSchema>;
