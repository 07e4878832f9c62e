import { z } from "zod";
import { comparisonSchema } from "../analysis/regression";
import { seriesSchema } from "../curve";
import { correctionsSchema, hintsSchema } from "../hints";
import { fieldReportSchema, mappingSchema } from "../mapping";
import { METRIC_IDS } from "../metrics";
import { measurementSchema, questionSchema, runSchema, unreadSchema, warningSchema } from "../reading";
import { setupSchema } from "../setup";
import { figureRowSchema, filtersSchema, flag, limit, offset, pageSchema } from "../views/filters";

export const uploadQuery = hintsSchema.extend({
  name: z.string().max(500).optional().describe("The file's name, for a raw body."),
  dry_run: flag("Read the files and show what they hold, but store nothing."),
});

export const fileOptionsSchema = hintsSchema.extend({ mapping: mappingSchema.optional() });
export type FileOptions = z.infer<typeof fileOptionsSchema>;

export const previewSchema = z.object({
  gaps: z.array(hintsSchema.keyof()).describe("What the file itself leaves unsaid for some run."),
  runs: z
    .array(
      runSchema.pick({
        model: true,
        model_name: true,
        quant: true,
        engine: true,
        host: true,
        hardware: true,
        device_count: true,
        settings: true,
        status: true,
        reason: true,
        notes: true,
      }),
    )
    .describe("The first few, with all of them that will be public."),
  figures: z
    .array(measurementSchema.extend({ model: z.string().nullable(), workload: z.string() }))
    .describe("The first few."),
  unread: z.array(unreadSchema),
  mapping: mappingSchema.nullable(),
  fields: z.array(fieldReportSchema),
});
export type Preview = z.infer<typeof previewSchema>;

const countsSchema = z.object({
  runs: z.number(),
  measurements: z.number(),
  warnings: z.array(warningSchema),
  questions: z.array(questionSchema),
});

const fileSummarySchema = countsSchema.extend({ id: z.string(), name: z.string(), formats: z.array(z.string()) });
export type FileSummary = z.infer<typeof fileSummarySchema>;

export const fileResultSchema = fileSummarySchema.extend({
  status: z.enum(["stored", "readable", "duplicate", "refused"]).describe("`readable` is a dry run's `stored`."),
  upload: z.string().nullable().describe("The upload that holds it."),
  detail: z.string().nullable().describe("Why it was refused, with the place."),
  too_large: z.boolean().optional(),
  preview: previewSchema.optional(),
});
export type FileResult = z.infer<typeof fileResultSchema>;

export const sketchSchema = z.object({
  metric: z.enum(METRIC_IDS),
  rows: z.array(figureRowSchema),
  series: z.array(seriesSchema),
});
export type Sketch = z.infer<typeof sketchSchema>;

export const uploadResultSchema = z.object({
  id: z.string().nullable().describe("Null for a dry run."),
  url: z.string().nullable().describe("The upload's page, where its questions can be answered."),
  duplicate: z.boolean(),
  ...countsSchema.shape,
  files: z.array(fileResultSchema),
  sketch: sketchSchema.optional().describe("In a dry run, enough of the files' figures for a chart."),
});
export type UploadResult = z.infer<typeof uploadResultSchema>;

export const uploadSchema = z.object({
  id: z.string(),
  created_at: z.string(),
  uploader: z.string(),
  example: z.boolean(),
  status: z.enum(["live", "withdrawn"]),
  corrections: correctionsSchema.describe("Those that all its files share."),
  files: z.array(fileSummarySchema.extend({ size: z.number() })),
});
export type UploadDetail = z.infer<typeof uploadSchema>;

export const uploadsQuery = filtersSchema.extend({ limit: limit(50, 500), offset });
export type UploadsQuery = z.infer<typeof uploadsQuery>;

export const uploadsSchema = pageSchema.omit({ facets: true }).extend({ rows: z.array(uploadSchema) });
export type Uploads = z.infer<typeof uploadsSchema>;

export const uploadChangeSchema = z.strictObject({
  withdrawn: z.boolean().optional().describe("True takes its results out of every view; false restores them."),
  corrections: correctionsSchema.optional().describe("For all its files. An empty string takes a correction back."),
});
export type UploadChange = z.infer<typeof uploadChangeSchema>;

export const fileChangeSchema = z.strictObject({
  hints: hintsSchema.optional(),
  corrections: correctionsSchema.optional().describe("An empty string takes a correction back."),
  mapping: mappingSchema
    .optional()
    .describe("It is remembered, and every file of its shape that you may change is read again."),
  dry_run: z.boolean().optional(),
});
export type FileChange = z.infer<typeof fileChangeSchema>;

export const fileDetailSchema = fileSummarySchema.extend({
  hints: hintsSchema,
  corrections: correctionsSchema,
  preview: previewSchema,
});
export type FileDetail = z.infer<typeof fileDetailSchema>;

export const excerptSchema = z.object({
  member: z.string().nullable(),
  first_line: z.number(),
  lines: z.array(z.string()),
  truncated: z.boolean(),
  highlight: z.object({ line: z.number(), from: z.number(), to: z.number() }).nullable(),
});
export type Excerpt = z.infer<typeof excerptSchema>;

export const checkResultSchema = z.object({
  regressed: z.boolean(),
  questions: z.array(questionSchema).describe("Fields that were not checked, because what they mean is still open."),
  rows: z.array(
    setupSchema.extend({
      failure: z.string().nullable().describe("Why a setup, or a load of it, that used to run has failed."),
      comparisons: z.array(comparisonSchema),
    }),
  ),
});
export type CheckResult = z.infer<typeof checkResultSchema>;
