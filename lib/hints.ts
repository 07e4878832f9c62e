import { z } from "zod";

const hint = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().trim().max(200).optional().describe(description);

/** What the uploader says about a file. It fills gaps and never replaces what the file states. */
export const hintsSchema = z.object({
  host: hint("The machine's name, where the file gives none."),
  hardware: hint("The accelerator, such as `2x RTX 3090`, where the file gives none."),
  model: hint("The model, where the file names none."),
  quant: hint("The quantisation, where neither a field nor the model's name gives one."),
  engine: hint("The inference engine, where the file gives none."),
});
export type Hints = z.infer<typeof hintsSchema>;

/** What replaces a file's own statements, on purpose. */
export const correctionsSchema = z.object({
  host: hint("Replaces the host of every run."),
  model: hint("Replaces the model of every run."),
  quant: hint("Replaces the quantisation of every run."),
  engine: hint("Replaces the engine of every run."),
  date: z.iso.date().or(z.literal("")).optional().describe("Replaces the date of every run."),
});
export type Corrections = z.infer<typeof correctionsSchema>;
