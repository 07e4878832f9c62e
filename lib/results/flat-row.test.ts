import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { METRIC_IDS } from "../metrics/metrics";
import { FLAT_COLUMNS, flatRowSchema } from "./flat-row";

// After a change to the schema, run this with WRITE_SCHEMA=1 and format the file.
test("the published JSON Schema is the one that the code defines", () => {
  const [path, schema] = ["public/flat-row.schema.json", z.toJSONSchema(flatRowSchema)];
  if (process.env.WRITE_SCHEMA) writeFileSync(path, JSON.stringify(schema, null, 2));
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual(JSON.parse(JSON.stringify(schema)));
});

test("only metric and value are required, and other keys are allowed", () => {
  expect(flatRowSchema.safeParse({ metric: "decode_tps", value: 40, kv_type: "q8_0" }).success).toBe(true);
  expect(flatRowSchema.safeParse({ metric: "decode_tps" }).success).toBe(false);
});

test("every column and metric is documented", () => {
  const page = readFileSync("docs/flat-rows.md", "utf8");
  expect([...FLAT_COLUMNS, ...METRIC_IDS].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
