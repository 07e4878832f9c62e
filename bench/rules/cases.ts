import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { STATS } from "@/lib/metrics/metrics";

const count = z.number().nullish();

const figureSchema = z.object({
  metric: z.string(),
  value: z.number(),
  stat: z.enum(STATS).optional(),
  concurrency: count,
  input_tokens: count,
  output_tokens: count,
  phase: z.string().optional(),
  quant: z.string().optional(),
});

const caseSchema = z.object({
  file: z.string(),
  expect: z.array(figureSchema),
  never: z.array(figureSchema).default([]),
  setups: z.number().optional(),
});

export type Expected = z.infer<typeof figureSchema>;
export type Case = z.infer<typeof caseSchema>;

/** The cases in and below a folder, each with the whole path of its file. */
export function casesIn(folder: string): Case[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => name.endsWith(".case.json"))
    .map((name) => {
      const path = join(folder, name);
      try {
        const found = caseSchema.parse(JSON.parse(readFileSync(path, "utf8")));
        return { ...found, file: join(dirname(path), found.file) };
      } catch (error) {
        throw new Error(`${path}: ${error instanceof z.ZodError ? z.prettifyError(error) : error}`);
      }
    });
}
