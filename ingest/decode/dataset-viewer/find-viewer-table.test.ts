import fc from "fast-check";
import { expect, test } from "vitest";
import type { Warning } from "@/lib/results/reading";
import type { Cell } from "../block";
import { blocksInText } from "../text/text-blocks";

const HEADINGS = [
  ["card", "stringclasses", "3 values"],
  ["cooling", "stringclasses", "3 values"],
  ["watts", "int64", "90", "1.2k"],
  ["metric", "stringclasses", "2 values"],
  ["target", "stringclasses", "2 values"],
  ["value", "float64", "0.5", "300", "⌀"],
  ["notes", "stringlengths", "0", "12"],
];

const ROWS = [
  ["alpha", "water", "1,200", "power_w", "wall", "300", "fans at full"],
  ["beta", "air", "90", "decode_tps", "", "41.5", ""],
  ["", "air", "90", "decode_tps", "", "null", "no result"],
  ["alpha", "", "350", "decode_tps", "", "0.5", ""],
];

const EXPECTED = ROWS.map((row) => row.map((cell) => (cell === "" || cell === "null" ? null : cell)));

function dropped(row: string[]): string[] {
  return [...row.filter(Boolean), ...row.filter((cell) => cell === "")];
}

function piped(headings: string[][], rows: string[][]): string {
  const header = headings.map((parts) => parts.join(" ").replace(" values", "\nvalues")).join(" | ");
  return [
    "Dataset Viewer",
    `${header} |`,
    `|${"---|".repeat(headings.length)}`,
    ...rows.map((row) => `${row.join(" | ")} |`),
    "Footer",
  ].join("\n");
}

function read(text: string): { rows: Cell[][]; codes: string[] } {
  const warnings: Warning[] = [];
  const [table] = blocksInText(text, null, warnings);
  return {
    rows: table?.kind === "table" ? table.rows.map(({ cells }) => cells) : [],
    codes: warnings.map(({ code }) => code),
  };
}

function tabbed(tab: string, rows: string[][]): string {
  return [HEADINGS.map((parts) => parts.join("\n")), ...rows].map((row) => row.join(tab)).join("\n");
}

test.each([
  ["pipes", piped(HEADINGS, ROWS.map(dropped))],
  ["tabs", tabbed("\t", ROWS.map(dropped))],
  [
    "tabs and no padding",
    tabbed(
      "\t",
      ROWS.map((row) => row.filter(Boolean)),
    ),
  ],
])("dropped cells are put back in a copy with %s", (_, text) => {
  expect(read(text)).toEqual({ rows: EXPECTED, codes: ["realigned"] });
});

test.each([
  ["pipes", piped(HEADINGS, ROWS)],
  ["tabs", tabbed("\t", ROWS)],
  ["a line for each cell", tabbed("\n\t\n", ROWS)],
])("a copy with %s that kept its empty cells is read in place", (_, text) => {
  expect(read(text)).toEqual({ rows: EXPECTED, codes: [] });
});

test("a row that fits two ways is reported and left out", () => {
  const headings = [
    ["n", "int64", "1", "2"],
    ["left", "stringlengths", "0", "9"],
    ["right", "stringlengths", "0", "9"],
  ];
  const rows = [
    ["1", "up", "down"],
    ["2", "sideways", ""],
  ];
  expect(read(piped(headings, rows))).toEqual({ rows: [["1", "up", "down"]], codes: ["ambiguous-row"] });
});

test("a copy that contradicts its header's counts is refused", () => {
  const rows = [...ROWS, ["gamma", "oil", "90", "decode_tps", "", "1", ""]];
  expect(() => read(piped(HEADINGS, rows.map(dropped)))).toThrow(/no way of putting the others back.*line 2/);
});

test("whichever cells are empty, a row that is read is read rightly", () => {
  const cell = (column: string): fc.Arbitrary<string> => fc.constantFrom("", `${column}1`, `${column}2`, `${column}3`);
  const row = fc.tuple(cell("a"), cell("b"), fc.constant("7"), cell("c"), cell("d"), cell("e"));
  const full = [1, 2].map((n) => [`a${n}`, `b${n}`, "7", `c${n}`, `d${n}`, `e${n}`]);
  const check = (partial: string[][]): void => {
    const rows = [...full, ...partial];
    const headings = [..."abncde"].map((name, at) =>
      name === "n"
        ? [name, "int64", "7", "7"]
        : [name, "stringclasses", `${new Set(rows.map((cells) => cells[at])).size} values`],
    );
    const truth = new Set(rows.map(String));
    for (const cells of read(piped(headings, rows.map(dropped))).rows) expect(truth).toContain(String(cells));
  };
  fc.assert(fc.property(fc.array(row, { maxLength: 12 }), check), { seed: 11, numRuns: 300 });
});

const PARTIAL = [
  ["model", "stringclasses", "9 values"],
  ["quant", "stringclasses", "9 values"],
  ["batch", "int64", "1", "9"],
  ["cooling", "stringclasses", "9 values"],
  ["case", "stringclasses", "9 values"],
  ["metric", "stringclasses", "9 values"],
  ["value", "float64", "1", "99"],
];

test("on part of a dataset, a name shows its column, and a setting in doubt is kept under both names", () => {
  const rows = [
    ["Tiny-3B", "", "1", "air", "", "decode_tps", "40"],
    ["", "Q8_0", "2", "water", "open", "decode_tps", "30"],
    ["secret", "", "2", "water", "open", "decode_tps", "20"],
  ];
  expect(read(piped(PARTIAL, rows.map(dropped)))).toEqual({
    rows: [
      ["Tiny-3B", null, "1", null, null, "decode_tps", "40", "air"],
      [null, "Q8_0", "2", "water", "open", "decode_tps", "30", null],
    ],
    codes: ["realigned", "ambiguous-setting", "ambiguous-row"],
  });
});

test("counts that a few rows could meet by chance do not place their cells", () => {
  const headings = [
    ["n", "int64", "1", "500"],
    ["left", "stringclasses", "2 values"],
    ["right", "stringclasses", "3 values"],
  ];
  const rows = [
    ["1", "a", "b"],
    ["2", "a", "c"],
  ];
  const { rows: found } = read(piped(headings, [...rows, ["5", "e", ""]]));
  expect(found).toEqual(rows);
});
