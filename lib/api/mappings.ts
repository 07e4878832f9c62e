import { z } from "zod";
import { fieldReportSchema, mappingSchema, roleSchema } from "../results/mapping";
import { questionSchema } from "../results/reading";
import { flag, limit, offset, pageSchema } from "../views/filters";

const storedMappingSchema = z.object({
  id: z.string(),
  owner: z.string().describe("Who made it."),
  shared: z.boolean().describe("It also holds for everyone who has none of their own for the shape."),
  updated_at: z.string(),
  mapping: mappingSchema,
  files: z
    .array(z.object({ id: z.string(), name: z.string(), upload: z.string(), uploader: z.string() }))
    .describe("The first few stored files that are read with it."),
  files_total: z.number(),
});
export type MappingDetail = z.infer<typeof storedMappingSchema>;

export const mappingsQuery = z.object({ limit: limit(50, 500), offset });
export type MappingsQuery = z.infer<typeof mappingsQuery>;

export const mappingsSchema = pageSchema.omit({ facets: true }).extend({ rows: z.array(storedMappingSchema) });
export type Mappings = z.infer<typeof mappingsSchema>;

const DRY_RUN = "Only count the files that would be read again.";

export const mappingChangeSchema = z.strictObject({
  roles: mappingSchema.shape.fields
    .optional()
    .describe("Field pattern to its new role. The other fields keep theirs. `provisional` takes a confirmation back."),
  shared: z.boolean().optional().describe("For admins only."),
  dry_run: z.boolean().optional().describe(DRY_RUN),
});
export type MappingChange = z.infer<typeof mappingChangeSchema>;

export const mappingDeletionQuery = z.object({ dry_run: flag(DRY_RUN) });

export const rereadSchema = z.object({
  files: z.number().describe("How many stored files are read again."),
  files_of_others: z.number().describe("How many of those someone other than the mapping's owner uploaded."),
});
export type Reread = z.infer<typeof rereadSchema>;

const guessedFieldSchema = fieldReportSchema.pick({ path: true, samples: true, reason: true }).extend({
  role: roleSchema.nullable().describe("The best reading, if there is one."),
  answers: questionSchema.shape.answers,
});
export type GuessedField = z.infer<typeof guessedFieldSchema>;

export const shapeGuessesSchema = z.object({
  shape: z.string(),
  files: z.number().describe("How many files of the shape have guesses."),
  file: z.string().describe("The id of the first."),
  path: z.string(),
  fields: z.array(guessedFieldSchema).describe("Giving each its `role` confirms them all."),
});
export type ShapeGuesses = z.infer<typeof shapeGuessesSchema>;

export const guessesSchema = z.object({
  rows: z.array(shapeGuessesSchema),
  unasked: z
    .number()
    .describe("Guesses that no field explains, such as those of an export. `accept_unasked` confirms them."),
});
export type Guesses = z.infer<typeof guessesSchema>;
