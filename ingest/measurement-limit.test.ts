import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, it } from "vitest";
import { readFolder } from "@/test/read-folder";
import { figuresOf, readText } from "@/test/read-text";
import { readFile } from "./read-file";

const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
const script = (count) =>
  `model,concurrency,prompt_tokens,decode_tok_s,ttft_ms\n${lines(count, (at) => `a-8b,1,512,${40 + (at % 97)}.5,120`)}`;

it.each([
  ["CSV", "metric,value\n", "decode_tps,5\n", "line 1000002"],
  ["Markdown", "|metric|value|\n|--|--|\n", "|decode_tps|5|\n", "line 1000003"],
  ["JSON Lines", "", '{"tps":5}\n', "line 1000001"],
])("stops at the row of %s that is one too many", async (_, head, row, place) => {
  await expect(readText(head + row.repeat(1_000_100))).rejects.toThrow(
    `The file has more than 1,000,000 rows, and may hold only 500,000 measurements. Split it (at ${place})`,
  );
});

it.each([
  ["a script's table", () => script(300_000)],
  ["flat rows", () => `metric,value\n${"decode_tps,5\n".repeat(600_000)}`],
  ["a list within JSON", () => ({ model: "a-8b", results: Array(300_000).fill({ decode_tok_s: 40, ttft_ms: 120 }) })],
])("refuses %s by a sample", async (_, content) => {
  await expect(readText(content())).rejects.toThrow(
    "The file holds more than 500,000 measurements: a sample points to about 600,000. Split it",
  );
});

it("counts the members of an archive together", async () => {
  const members = Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.csv`, Buffer.from(script(100_000))]));
  await expect(readFile(zipSync(members, { level: 0 }))).rejects.toThrow("a sample points to about 600,000");
});

it("refuses only the file that is too large among those of a folder", async () => {
  const { kinds } = await readFolder({ "large.csv": script(300_000), "small.csv": script(3) });
  expect(kinds).toEqual({ "large.csv": "refused", "small.csv": "result" });
});

it("names the limit on the values of an unknown shape", async () => {
  const table = `${lines(99, (at) => `c${at}`).replaceAll("\n", ",")}decode_tps\n${`${"1,".repeat(99)}5\n`.repeat(25_001)}`;
  await expect(readText(table)).rejects.toThrow("more than 2,500,000 values in a shape that no format knows");
});

it("names the limit on the objects of JSON", async () => {
  await expect(readText(`[${"{},".repeat(5_000_000)}{}]`)).rejects.toThrow("more than 5,000,000 objects and arrays");
});

it("reads the rows of a large table as it does those of a small one", async () => {
  const rows = 'a-8b; decode_tps ;40,5\n"b-8b";decode_tps;1.234,5\nmodel;metric;value\n';
  const read = async (times) =>
    figuresOf(await readText(`model;metric;value\n${rows.repeat(times)}`)).filter(({ source }) =>
      /^line [23],/.test(source.at),
    );
  const large = await read(20_000);
  expect(large.map(({ value }) => value)).toEqual([40.5, 1234.5]);
  expect(large).toEqual(await read(1));
});

it("names the limit on the lines of a text", async () => {
  await expect(readText(`metric,value\n${"decode_tps,5\n".repeat(2_500_000)}`)).rejects.toThrow(
    "The file has more than 2,500,000 lines, and may hold only 500,000 measurements",
  );
});

it("refuses Parquet and worksheets by the rows that they state, before it reads them", async () => {
  const parquet = parquetWriteBuffer({ columnData: [{ name: "decode_tps", data: new Int32Array(1_000_001) }] });
  await expect(readFile(new Uint8Array(parquet))).rejects.toThrow("more than 1,000,000 rows");
  const sheet = lines(300_001, (at) => `<c r="A${at + 1}"/>`);
  const parts = { "xl/workbook.xml": Buffer.from("<workbook/>"), "xl/worksheets/sheet1.xml": Buffer.from(sheet) };
  await expect(readFile(zipSync(parts, { level: 0 }))).rejects.toThrow(
    "A worksheet has more than 300,000 rows. Save it as CSV",
  );
});
