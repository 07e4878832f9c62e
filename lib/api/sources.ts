import { z } from "zod";
import { figureSchema } from "../boards/figure";
import { METRIC_IDS } from "../metrics/metrics";
import { correctionsSchema } from "../results/hints";
import { originsSchema, questionSchema } from "../results/reading";
import { setupSchema } from "../setups/setup";
import { outcomeSchema } from "../source/outcome";

export const treeEntrySchema = outcomeSchema.extend({
  file: z
    .string()
    .nullable()
    .describe("The id of the stored file that it is, or is in. Null where nothing of it is kept."),
  in_archive: z.string().optional().describe("For a member of an archive, its path in that."),
  versions: z.number().describe("How many versions of it are stored."),
});
export type TreeEntry = z.infer<typeof treeEntrySchema>;

export const sourceSetupSchema = setupSchema.extend({
  origins: originsSchema.describe("Where each name came from. The files themselves state the others."),
  failed: z.boolean().describe("Every run of it failed."),
  figures: z
    .array(z.object({ metric: z.enum(METRIC_IDS), figure: figureSchema }))
    .describe("Its headline figures in this source, each at its default workload or the nearest."),
});
export type SourceSetup = z.infer<typeof sourceSetupSchema>;

export const openQuestionSchema = z.object({
  question: questionSchema,
  shape: z.string().nullable(),
  files: z.number().describe("How many files it is open for."),
  file: z.string().describe("The id of the first."),
  path: z.string(),
});
export type OpenQuestion = z.infer<typeof openQuestionSchema>;

export const sourceReportSchema = z.object({
  id: z.string().nullable().describe("Null while nothing of it is stored."),
  folder: z.string().nullable(),
  setups: z.array(sourceSetupSchema).describe("The first 300, by name."),
  setups_total: z.number(),
  guesses: z.number().describe("How many of its measurements are guesses."),
  questions: z.array(openQuestionSchema).describe("Each distinct question once."),
  tree: z.array(treeEntrySchema).describe("The latest version of each file, with the members of archives."),
  removed: z.array(z.string()).describe("The files and subfolders that were taken out."),
});
export type SourceReport = z.infer<typeof sourceReportSchema>;

const paths = z.array(z.string().min(1).max(1000)).max(1000).optional();

export const sourceChangeSchema = z.strictObject({
  remove: paths.describe("Files or subfolders whose results leave every view, also after a later ingest."),
  restore: paths.describe("Takes a removal back."),
  corrections: correctionsSchema
    .optional()
    .describe("For all its files, or those `under` a path. An empty string takes one back."),
  model: z.string().trim().min(1).max(200).optional().describe("Names the model of the files that ask for one."),
  accept_unasked: z.boolean().optional().describe("Confirms the guesses of the files that ask about no field."),
  under: z.string().max(1000).default(""),
});
export type SourceChange = z.infer<typeof sourceChangeSchema>;

export const sourcesQuery = z.object({
  location: z.array(z.string().max(64)).max(100).default([]).describe("As given to an upload. Repeatable."),
  name: z.string().max(200).optional().describe("As given to an upload as `source`, or by its project file."),
});
export type SourcesQuery = z.infer<typeof sourcesQuery>;

export const sourcesSchema = z.object({
  rows: z.array(
    z.object({
      id: z.string(),
      name: z.string().nullable(),
      folder: z.string().nullable(),
      location: z.string().nullable(),
    }),
  ),
});
export type Sources = z.infer<typeof sourcesSchema>;
