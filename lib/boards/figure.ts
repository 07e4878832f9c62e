import { z } from "zod";
import { basisSchema } from "../results/reading";

export const markSchema = z.object({ code: z.string(), message: z.string() });
export type Mark = z.infer<typeof markSchema>;

export const lengthsSchema = z.object({
  input: z.number().nullable().describe("Prompt tokens."),
  depth: z.number().describe("Tokens that were in the context before the prompt."),
  output: z.number().nullable().describe("Generated tokens."),
});
/** An exact workload, less its load. Null is unstated. */
export type Lengths = z.infer<typeof lengthsSchema>;

export const figureSchema = z
  .object({
    value: z.number(),
    is_range: z.boolean().optional().describe("The file gives only `low` to `high`; `value` is their middle."),
    low: z.number().optional(),
    high: z.number().optional(),
    spread: z
      .enum(["sd", "range", "results"])
      .optional()
      .describe("What `low` and `high` are: ± one deviation, least to most, or the span of several results."),
    bulk: z
      .array(z.number())
      .length(2)
      .optional()
      .describe("For five results or more: their span without the least and the most. Changes are judged by it."),
    n: z.number().optional().describe("The samples behind it. Absent where a lone result states no count."),
    results: z.number().optional().describe("Where above one: how many results it is the median of."),
    tail: z.object({ stat: z.enum(["p95", "p99"]), value: z.number() }).optional(),
    p90: z.number().optional().describe("Only where there is no `tail`."),
    basis: basisSchema,
    level: z.string().describe("Concurrent users, `rate-N` for an offered rate, or `unstated`."),
    assumed: z.boolean().optional().describe("The file states no concurrency, and nothing suggests more than one."),
    context: z.number().nullable().describe("Input plus depth tokens."),
    depth_tokens: z.number().optional(),
    output_tokens: z.number().nullable(),
    day: z.string().describe("As measured, else as uploaded."),
    undated: z.boolean().optional().describe("`day` is the day of the upload."),
    engine_version: z.string().optional(),
    note: z.string().optional(),
    rankable: z.boolean(),
    marks: z.array(markSchema),
    also: z
      .array(z.object({ basis: basisSchema, value: z.number() }))
      .optional()
      .describe("The same on other clocks."),
    per_user: z.object({ metric: z.enum(["decode_tps", "e2e_tps"]), value: z.number() }).optional(),
    run: z.string().describe("The run of the middle result."),
    uploads: z.array(z.string()),
  })
  .meta({ id: "Figure", description: "Coinciding measurements of one setup, reduced to one number." });
export type Figure = z.infer<typeof figureSchema>;
