import { describe, expect, test } from "vitest";
import { figuresOf, readText } from "@/test/read-text";
import { NoResultError } from "./read-error";

const numbered = (length: number, name: (at: number) => string): string[] =>
  Array.from({ length }, (_, at) => name(at));
const filler = (length: number): object =>
  Object.fromEntries(numbered(length, (at) => `x${at}`).map((key) => [key, 1]));
const record = (keys: number): object => ({ model: "tiny-3b", ...filler(keys - 2), decode_tps: 41.5 });

function table(columns: number, separator: string): string {
  const header = ["model", ...numbered(columns - 2, (at) => `x${at}`), "decode_tps"];
  const row = ["tiny-3b", ...numbered(columns - 2, () => "1"), "41.5"];
  const width = separator === " " ? 10 : 0;
  return [header, row, row].map((cells) => `${cells.map((cell) => cell.padStart(width)).join(separator)}\n`).join("");
}

function viewerPage(columns: number): string {
  const headings = ["model stringclasses 1 value", "decode_tps float64 1 50"];
  const rest = numbered(columns - 2, (at) => `x${at} int64 1 1`);
  return `${[...headings, ...rest].join(" | ")} |\n|${"---|".repeat(columns)}\ntiny-3b | 41.5 |${" 1 |".repeat(columns - 2)}\n`;
}

function statement(notes: number): string {
  return `INSERT INTO runs (model, decode_tps, notes) VALUES ('tiny-3b', 41.5, '${"a".repeat(notes)}');\n`;
}

describe.each([
  ["keys of a JSON record", [record(400)], [record(401)], /more than 400 keys.*\(at \/0\)/],
  ["fields of a script's table", table(2000, ","), table(2001, ","), /more than 2,000 different fields/],
  ["columns of a CSV", table(2000, ","), table(10_004, ","), /more than 10,000 columns/],
  ["characters of an aligned row", table(90, " "), table(92, " "), /may have 1,000 characters a line/],
  ["columns of a dataset's page", viewerPage(200), viewerPage(201), /more than 200 columns/],
  ["characters of an SQL statement", statement(19_000), statement(20_000), /longer than 20,000 characters/],
])("the limit on the %s", (_, within, past, message) => {
  test("lets a file within it be read", async () => {
    expect(figuresOf(await readText(within), "decode_tps")[0]).toMatchObject({ model: "tiny-3b", value: 41.5 });
  });

  test("is named when a file is past it", async () => {
    await expect(readText(past)).rejects.toThrow(message);
  });
});

test.each([
  ["record", [record(3), record(401)], /more than 400 keys/],
  [
    "aligned row",
    `model     decode_tps  notes\na-3b      41.5        ok\nb-3b      42.5        ok\nc-3b      43.5        ${"a".repeat(1000)}\n`,
    /1,000 characters/,
  ],
])("one %s past its limit is named in a warning when others are read", async (_, content, message) => {
  expect((await readText(content)).warnings).toContainEqual(
    expect.objectContaining({ message: expect.stringMatching(message) }),
  );
});

test("a lookup table of results may have any number of keys", async () => {
  const results = Object.fromEntries(numbered(500, (at) => `tiny-${at}b`).map((key) => [key, { decode_tps: 41.5 }]));
  const reading = await readText(results);
  expect(figuresOf(reading, "decode_tps")).toHaveLength(500);
  expect(reading.warnings).toEqual([]);
});

test("a tokenizer's vocabulary is no result, though it has the word for one", async () => {
  await expect(readText({ ...filler(3000), latency: 7, throughput: 8 })).rejects.toThrow(NoResultError);
});
