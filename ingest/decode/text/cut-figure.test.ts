import { expect, it } from "vitest";
import { readText } from "@/test/read-text";

async function warningsOf(values: string, ending = ""): Promise<string[]> {
  const rows = values.split(" ").map((value) => `tiny-1b,decode_tps,${value}`);
  const { warnings } = await readText(`model,metric,value\n${rows.join("\n")}${ending}`);
  return warnings.map(({ code }) => code);
}

it.each(["131.2 118.75 12", "41.25 38.10 40.77 39.1", "41.5 38.", "4100 3900 4200 41"])(
  "suspects a cut in %s",
  async (values) => {
    expect(await warningsOf(values)).toEqual(["cut-figure"]);
    expect(await warningsOf(values, "\n")).toEqual([]);
  },
);

it.each(["131.2 118.7 12.4", "41.5 38.2 40.1 39", "64 32 16 8", "131.2 9.5 12", "131.2 12", "12"])(
  "takes %s for whole",
  async (values) => {
    expect(await warningsOf(values)).toEqual([]);
  },
);
