import { z } from "zod";

const hint = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().trim().max(200).optional().describe(description);

const settingKey = z.string().trim().min(1).max(80);
const settingValue = z.union([z.string().max(500), z.number(), z.boolean()]);

export const namesSchema = z.object({
  host: hint("The machine's name, where the file gives none."),
  hardware: hint("The accelerator, such as `2x RTX 3090`, where the file gives none."),
  model: hint("The model, where the file names none."),
  quant: hint("The quantisation, where neither a field nor the model's name gives one."),
  engine: hint("The inference engine, where the file gives none."),
});
export type Names = z.infer<typeof namesSchema>;
export type NameKey = keyof Names;

export const NAME_KEYS: NameKey[] = namesSchema.keyof().options;

/** What the uploader says about a file. It fills gaps and never replaces what the file states. */
export const hintsSchema = namesSchema.extend({
  settings: z.record(settingKey, settingValue).optional().describe("Settings that the file does not state."),
});
export type Hints = z.infer<typeof hintsSchema>;

/** What replaces a file's own statements, on purpose. */
export const correctionsSchema = z.object({
  host: hint("Replaces the host of every run."),
  hardware: hint("Replaces the hardware of every run."),
  model: hint("Replaces the model of every run."),
  quant: hint("Replaces the quantisation of every run."),
  engine: hint("Replaces the engine of every run."),
  date: z.iso.date().or(z.literal("")).optional().describe("Replaces the date of every run."),
  settings: z
    .record(settingKey, settingValue.nullable())
    .optional()
    .describe("Sets these settings on every run. Null removes one."),
});
export type Corrections = z.infer<typeof correctionsSchema>;

/** `KEY=VALUE`, as a flag, a parameter or a form gives a setting. */
export const settingPair = z.string().regex(/^[^=]{1,80}=.{0,500}$/s, "expected KEY=VALUE");

/** A key with no value stands for removing that setting. */
export function settingsFromPairs(pairs: string[]): Corrections["settings"] {
  const entries = pairs.map((pair) => [
    pair.slice(0, pair.indexOf("=")).trim(),
    pair.slice(pair.indexOf("=") + 1).trim() || null,
  ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
