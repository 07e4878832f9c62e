import { z } from "zod";
import { setupSchema } from "../setups/setup";
import { figureSchema, lengthsSchema } from "./figure";

const amount = z.number().nullable();

export const axisSchema = z.enum(["concurrency", "rate", "context"]);
export type Axis = z.infer<typeof axisSchema>;

const figuresSchema = z.partialRecord(
  z.enum(["output_tps", "decode_tps", "e2e_tps", "prefill_tps", "ttft_s"]),
  figureSchema,
);
export type CurveMetric = keyof z.infer<typeof figuresSchema>;

export const curvePointSchema = z.object({
  x: z.number().describe("Users, offered requests per second, or context tokens, as `axis` says."),
  concurrency: amount,
  output_tps: amount,
  decode_tps: amount,
  prefill_tps: amount,
  ttft_s: amount,
  figures: figuresSchema.describe("Each number with its spread, marks and run."),
});
export type CurvePoint = z.infer<typeof curvePointSchema>;

export const curveConditionsSchema = z.object({
  axis: axisSchema,
  context: amount.describe("The context class that a load curve holds fixed."),
  output: amount.describe("The output class that a load curve holds fixed."),
  level: z.string().nullable().describe("The load that a context curve holds fixed."),
  engine_version: z.string().nullable(),
  output_target: z.string().nullable().describe("`decode_phase` where the throughput's clock leaves out the prompts."),
  lengths: lengthsSchema
    .nullish()
    .describe("The exact lengths that it holds fixed: for a context curve, `output` at most."),
  secondary: z.boolean().nullish().describe("The setup has a fuller curve at other lengths of the same classes."),
});
export type CurveConditions = z.infer<typeof curveConditionsSchema>;

export const seriesSchema = z.object({
  series: z.string().describe("The series' id, for the `series` parameter."),
  ...setupSchema.shape,
  ...curveConditionsSchema.shape,
  points: z.array(curvePointSchema),
  withdrawn: z.boolean().optional(),
});
export type Series = z.infer<typeof seriesSchema>;
