import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { casesIn } from "./cases";
import { tallyRules } from "./tally-rules";

let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "cases-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

function addCase(name, record, figure) {
  writeFileSync(join(folder, `${name}.json`), JSON.stringify({ model: "qwen3:8b", ...record }));
  writeFileSync(join(folder, `${name}.case.json`), JSON.stringify({ file: `${name}.json`, expect: [figure] }));
}

test("a rule is credited with what is lost without it, and blamed for what it misreads", async () => {
  const request = { tokens: 200, ttft_s: 1, total_s: 5, tps: 40 };
  addCase("right", request, { metric: "e2e_tps", value: 40 });
  addCase("wrong", request, { metric: "decode_tps", value: 40 });
  const { total, tallies } = await tallyRules(casesIn(folder));
  expect(total).toEqual({ read: 1, offered: 0, misread: 1 });
  expect(tallies.find(({ name }) => name === "tokens-over-time")).toMatchObject({ files: 2, fields: 2, misread: 1 });
  expect(tallies.find(({ name }) => name === "grows-with-load")).toMatchObject({ files: 0, read: 0 });
});

test("a case that is not one is named", () => {
  writeFileSync(join(folder, "bad.case.json"), "{}");
  expect(() => casesIn(folder)).toThrow(/bad\.case\.json.*file/s);
});
