import { describe, expect, test } from "vitest";
import { LimitError } from "@/ingest/read-error";
import type { Warning } from "@/lib/results/reading";
import { blocksInText } from "./text-blocks";

/** Each block's bare content, and then the warnings' codes. */
function contents(...lines: string[]): unknown[] {
  const warnings: Warning[] = [];
  const blocks = blocksInText(lines.join("\n"), null, warnings).map((block) => {
    if (block.kind === "json") return block.values.map(({ value }) => value);
    if (block.kind === "table")
      return [block.header, ...block.rows.map(({ cells }) => cells)].map((row) => row.join("|"));
    return block.lines.flatMap(({ text }) => text.trim() || []).join("/");
  });
  return [...blocks, ...warnings.map(({ code }) => code)];
}

describe("JSON", () => {
  test("values back to back, with Python's numbers and trailing commas", () => {
    expect(contents('{"a": NaN, "b": "NaN,}"}{"a": -Infinity}', "", '{"a": [1,],}')).toEqual([
      [{ a: Number.NaN, b: "NaN,}" }, { a: -Infinity }, { a: [1] }],
    ]);
  });

  test("in a fence and after a log prefix, but not inside a command", () => {
    const lines = ["[INFO] go", "```json", "{", ' "a": 1', "}", "```", 'result: {"b": 2}', `run --body '{"c": 3}' now`];
    expect(contents(...lines)).toEqual([
      [{ a: 1 }],
      [{ b: 2 }],
      "[INFO] go/```json/```/result:/run --body '{\"c\": 3}' now",
    ]);
  });

  test("an array with log lines between its records", () => {
    expect(contents("[", "init: 1 device", '{"a": 1}loading', ",", '{"a": 2}', "]")).toEqual([
      [[{ a: 1 }, { a: 2 }]],
      "init: 1 device/loading",
    ]);
  });

  test.each([[""], [',\n{"a": '], ["Segmentation fault"]])(
    "an array that ends in '%s' keeps its complete records",
    (end) => {
      const [block] = blocksInText(`[\n{"a": 1}\n${end}`, null, []);
      expect(block).toMatchObject({ values: [{ value: [{ a: 1 }] }], cutOff: { line: expect.any(Number) } });
    },
  );

  test("the inside of a broken value does not pass for records", () => {
    expect(contents("Example:", "{", '  "a": ...,', '  "b": [', '    {"c": 1}', "  ]", "}").slice(1)).toEqual([
      "broken-json",
    ]);
  });

  test.each([
    ['{\n"a": {"b": 1},\n"c": "x', /cut off.*starts on line 1.*at line 3/],
    ['{"a": 1}\n{"a": 2}\n{"a": tr', /cut off.*at line 3/],
    ['{\n"a": 1\n"b": 2\n}', /not valid.*at line 3/],
  ])("refuses %j", (text, message) => {
    expect(() => contents(text)).toThrow(message);
  });

  test("nesting is allowed to 64 levels", () => {
    const nested = (depth: number): string => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;
    expect(contents(nested(64))).toHaveLength(1);
    expect(() => contents(nested(65))).toThrow(LimitError);
  });
});

describe("Markdown tables", () => {
  test("go on past log lines and colour codes, and know the text around them", () => {
    const text =
      "title\n| a | b |\n|---|--:|\n| x | 1 |\n 50%|##  | 5/10\r\x1b[2K⠙ done\n\x1b[32m| **y** | 2 |\x1b[0m\nbuild: 7";
    expect(blocksInText(text, null, [])[0]).toMatchObject({
      rows: [
        { line: 4, cells: ["x", "1"] },
        { line: 6, cells: ["y", "2"] },
      ],
      before: [{ text: "title" }, { number: 5 }, { number: 5, text: "done" }],
      after: [{ text: "build: 7" }],
    });
  });

  test("may lack outer pipes, or follow a log prefix", () => {
    expect(contents("a | b", "--- | ---", "x | 1")).toEqual([["a|b", "x|1"]]);
    expect(contents("12:00 | a | b |", "12:00 | - | - |", "12:01 | x | 1 |")).toEqual([["a|b", "x|1"]]);
  });

  test("report a row of another width, and refuse one that is cut off", () => {
    expect(contents("| a | b |", "|-|-|", "| 1 |", "| x | 2 |")).toEqual([["a|b", "x|2"], "ragged-row"]);
    expect(() => contents("| a | b |", "|-|-|", "| x | 2")).toThrow(/cut off.*line 3/);
  });
});

describe("delimited tables", () => {
  test("quoted cells hold separators, quotes and line breaks", () => {
    expect(contents("a,b,c", '"x,y","say ""hi""', "", 'there",1', 'z,5" disk,2')).toEqual([
      ["a|b|c", 'x,y|say "hi"\n\nthere|1', 'z|5" disk|2'],
    ]);
  });

  test("a gap starts another table only at another header", () => {
    expect(contents("a,b,c", "x,1,2", "", "y,3,4", "", "d,e", "z,5", "", "f,g", "w,6")).toEqual([
      ["a|b|c", "x|1|2", "y|3|4"],
      ["d|e", "z|5"],
      ["f|g", "w|6"],
    ]);
  });

  test("titles, log lines, repeated headers, totals and footnotes are not rows", () => {
    const lines = ["My results,,,", ",,,", "a,b,c,d", "found 1 device: X, VMM: no", "x,1,2,3", "a,b,c,d", "y,4,5,6"];
    expect(contents(...lines, "Total,5,7,9", "Source: me,,,")).toEqual([
      ["a|b|c|d", "x|1|2|3", "y|4|5|6"],
      "My results,,,/,,,/found 1 device: X, VMM: no",
      "total-row",
    ]);
  });

  test("a short row in the middle is kept with a warning", () => {
    expect(contents("First name,b,c", "x,y,z", "w,y", "v,y,z")).toEqual([
      ["First name|b|c", "x|y|z", "w|y|", "v|y|z"],
      "short-row",
    ]);
  });

  test.each([
    ["    draw(canvas, x, y);", "    draw(canvas, 1, 2);", "    draw(canvas, 1, 2, 3, 4);"],
    ["[1]5.25,[2]6.5,[3]7.75,8", "1,[5]6.5,[6]7.75,8", "1,[8]6.5,[9]7.75,8,[11]9.5"],
    ["> | Driver 5 | Bus |", "> |-----+---|-----|", "> | Fan | 30 | Temp | 40 |"],
  ])("code and logs are text: %s", (...lines) => {
    expect(contents(...lines)).toEqual([expect.any(String)]);
  });

  test("a fault deep in a log refuses it only if the table is beyond doubt", () => {
    const log = Array.from({ length: 40 }, () => "working");
    expect(contents(...log, "red, green, blue", "1, 2, 3", "1, 2, 3, 4").at(-1)).toBe("not-a-table");
    expect(contents(...log, "blk\\.(1|2|3)", "blk\\.(4|5|6)", "blk\\.(4|5|6|7)").at(-1)).toBe("not-a-table");
    expect(() => contents(...log, "red,green,blue", "1,2,3", "1,2")).toThrow(/cut off.*line 43/);
  });

  test("lines of a log with commas are text", () => {
    expect(contents("Trial 1: a=1.5, b=2", "Trial 2: a=1.6, b=2", "Well, then", "Yes, indeed")).toHaveLength(1);
  });

  test.each([
    ["a;b\n2.048;93,9", ","],
    ["a;b\n2,048;93.9", "."],
    ["a\tb\n1.234\t5", "."],
    ['a,b\n"1,234",5', "."],
    ['a,b\n"0,1",1.234', "."],
  ])("the decimal mark of %j is '%s'", (text, decimal) => {
    expect(blocksInText(text, null, [])).toMatchObject([{ decimal }]);
  });

  test.each([
    ["a;b\nx;1.234", /"1.234" is ambiguous.*line 2, column 2/],
    ["a\tb\nx\t1,234", /"1,234" is ambiguous/],
    ['a,b,c\nx,1,2\ny,3,"half a', /cut off: a quoted cell.*line 3/],
    ["a,b,c\nx,1,2\ny,3", /cut off: its last row has 2 cells.*line 3/],
    ["day,b,c\n2026-01-01,1,2\n2026-0", /cut off.*line 3/],
    ["a,b,c\nx,y,1\nother,wor", /cut off.*line 3/],
    ["a,b,c\n", /header but no rows/],
  ])("refuses %j", (text, message) => {
    expect(() => contents(text)).toThrow(message);
  });
});
