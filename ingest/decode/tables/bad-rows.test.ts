import { expect, test } from "vitest";
import type { Reading } from "@/lib/results/reading";
import { figuresOf, readText } from "@/test/read-text";

function outcomeOf(reading: Reading): { speeds: number[]; warnings: string[] } {
  return {
    speeds: figuresOf(reading, "decode_tps").map(({ value }: { value: number }) => value),
    warnings: reading.warnings.map(({ code, source }) => `${code} ${source?.at}`),
  };
}

function flat(row: string): string {
  return `model,users,metric,unit,value,notes\ntiny-1b,1,decode_tps,,90.5,\n${row}\ntiny-3b,1,decode_tps,,30.5,fine\n`;
}

test.each([
  ["tiny-2b,1,decode_tps,,61,4,", "line 3"],
  ["tiny-2b,1,decode_tps,,61,4,slow", "line 3"],
  ["tiny, big,1,decode_tps,,61.4,slow", "line 3"],
  ['tiny-2b,1,decode_tps,,61.4,"slow', "line 3"],
  ["tiny-2b,1,decode_tps,,#DIV/0!,", "line 3, column 5"],
  ["tiny-2b,#N/A,decode_tps,,61.4,", "line 3, column 2"],
  ["tiny-2b,few,decode_tps,,61.4,", "line 3, column 2"],
  ["#REF!,1,decode_tps,,61.4,", "line 3, column 1"],
  ["tiny-2b,1,decode_tps,GiB,61.4,", "line 3, column 4"],
])("the flat row %s costs only itself", async (row, at) => {
  const reading = await readText(flat(row));
  expect(outcomeOf(reading)).toEqual({ speeds: [90.5, 30.5], warnings: [`bad-row ${at}`] });
  expect(reading.runs).toHaveLength(2);
  expect(reading.warnings[0]?.message).toContain("line 3");
});

test("an unquoted comma in the last column's notes keeps its row", async () => {
  const reading = await readText(flat("tiny-2b,1,decode_tps,,61.4,warm room, fan on"));
  expect(outcomeOf(reading)).toEqual({ speeds: [90.5, 61.4, 30.5], warnings: [] });
  expect(reading.runs[1]?.notes).toBe("warm room, fan on");
});

test("a table whose rows are mostly bad is refused", async () => {
  await expect(
    readText("model,metric,value\na-1b,decode_tps,61,4\na-2b,decode_tps,30,1\na-3b,decode_tps,9\n"),
  ).rejects.toThrow(/4 cells.*line 2/);
  await expect(readText("model,metric,value\na-1b,decode_tps,#REF!\n")).rejects.toThrow(/#REF!.*line 2/);
});

test.each([
  ["tiny-1b,#REF!,61.4", ["bad-row line 3, column 2"]],
  ["tiny-1b,several,61.4", ["bad-row line 3, column 2"]],
  ["tiny-1b,2,#N/A", ["not-a-number line 3, column 3", "no-figures line 3, column 1"]],
])("inference leaves out %s", async (row, warnings) => {
  const reading = await readText(`model,users,decode_tps\ntiny-1b,1,90.5\n${row}\ntiny-1b,4,30.5\n`);
  expect(outcomeOf(reading)).toEqual({ speeds: [90.5, 30.5], warnings });
});

test("a tool's table loses only its bad row", async () => {
  const rows = ["0,64,90.5", "0,64,slow", "0,64,30.5"].map((row) => `tiny-1b.gguf,${row}\n`);
  expect(outcomeOf(await readText(`model_filename,n_prompt,n_gen,avg_ts\n${rows.join("")}`))).toEqual({
    speeds: [90.5, 30.5],
    warnings: ["bad-row line 3, column 4"],
  });
});

const LINES = [90.5, 30.5].map((decode_tps) => JSON.stringify({ model: "tiny-1b", decode_tps }));

test.each([
  [0, '{"model": "tiny-1b", "decode_tps": 6'],
  [1, '{"model": "tiny-1b", "decode_tps":'],
  [1, '{"model": "tin'],
  [1, 'y-1b", "decode_tps": 61.4}'],
  [2, '{"model": "tiny-1b" "decode_tps": 61.4}'],
])("a broken line at index %i of JSON Lines costs only itself: %s", async (index, line) => {
  const reading = await readText(`${LINES.toSpliced(index, 0, line).join("\n")}\n`);
  expect(outcomeOf(reading)).toEqual({ speeds: [90.5, 30.5], warnings: [`bad-row line ${index + 1}`] });
});

test("JSON Lines that stop in their last line are cut off", async () => {
  await expect(readText(`${LINES.join("\n")}\n{"model": "tiny-1b", "dec`)).rejects.toThrow(/cut off/);
});
