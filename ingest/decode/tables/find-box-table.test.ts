import { expect, test } from "vitest";
import { figuresOf, readText } from "@/test/read-text";
import { blocksInText } from "../text/text-blocks";

function tablesIn(text: string): string[][] {
  return blocksInText(text, null, []).flatMap((block) =>
    block.kind === "table" ? [[block.header, ...block.rows.map(({ cells }) => cells)].map((row) => row.join("|"))] : [],
  );
}

/** A table as rich draws it in 80 columns. */
function rich(...rows: string[][]): string {
  const widths = [24, 6, 6, 6, 6, 6, 6];
  const border = ([left, stroke, joint, right]: string): string =>
    `${left}${widths.map((width) => stroke?.repeat(width + 2)).join(joint)}${right}`;
  const line = (cells: string[], wall = "│"): string =>
    `${wall}${widths.map((width, at) => ` ${(cells[at] ?? "").padStart(width)} `).join(wall)}${wall}`;
  const header = line(["Statistic", "avg", "min", "max", "p99", "p90", "p75"], "┃");
  return [border("┏━┳┓"), header, border("┡━╇┩"), ...rows.map((row) => line(row)), border("└─┴┘")].join("\n");
}

test.each([
  "╭────┬────╮\n│ a  │ b  │\n├────┼────┤\n│ x  │ 1  │\n│ y  │    │\n╰────┴────╯",
  "╒════╤════╕\n│ a  │ b  │\n╞════╪════╡\n│ x  │ 1  │\n├────┼────┤\n│ y  │    │\n╘════╧════╛",
  "+----+----+\n| a  | b  |\n+====+====+\n| x  | 1  |\n+----+----+\n| y  |    |\n+----+----+",
  "+----+----+\n| a  | b  |\n|----+----|\n| x  | 1  |\n| y  |    |\n+----+----+",
])("reads %j, also twice over and after a log prefix", (text) => {
  const table = ["a|b", "x|1", "y|"];
  expect(tablesIn(`${text}\n${text}`)).toEqual([table, table]);
  expect(tablesIn(text.replace(/^/gm, "12:00 INFO "))).toEqual([table]);
});

test("a label that was wrapped is joined, so that one stream's speed is not taken for the server's", async () => {
  const text = rich(
    ["Output Token Throughput", "40.00"],
    ["Per User"],
    ["(tokens/sec/user)"],
    ["Request Latency (ms)", "900.00"],
  );
  expect(figuresOf(await readText(text))).toMatchObject([
    { metric: "e2e_s", value: 0.9, concurrency: null },
    { metric: "decode_tps", value: 40 },
  ]);
});

test("numbers that the terminal cut short are not read", async () => {
  await expect(readText(rich(["Request Latency (ms)", "1,20…"]))).rejects.toThrow(/wider window.*line 4/);
});

test("a table that ends within a row is cut off", () => {
  expect(() => tablesIn("+--+--+\n|a |b |\n+--+--+\n|x |1")).toThrow(/cut off.*line 4/);
});
