import { expect, test } from "vitest";
import type { Warning } from "@/lib/results/reading";
import { figuresOf, readText } from "@/test/read-text";
import type { Cell } from "../block";
import { blocksInText } from "../text/text-blocks";

function tablesIn(...lines: string[]): { tables: Cell[][][]; warnings: string[] } {
  const warnings: Warning[] = [];
  const tables = blocksInText(`${lines.join("\n")}\n`, null, warnings).flatMap((block) =>
    block.kind === "table" ? [[block.header, ...block.rows.map(({ cells }) => cells)]] : [],
  );
  return { tables, warnings: warnings.map(({ code, source }) => `${code} ${source?.at}`) };
}

test("keeps spaces inside names and cells, empty cells and a row that is pushed out of line", () => {
  expect(
    tablesIn(
      "model       quant   Decode tok/s  TTFT",
      "Tiny 3B     Q4_0    81.5 ± 0.4    95 ms",
      "Llama 3             40.2 ± 0.1    210 ms",
      "Much-Longer-70B Q8_0 7.25 ± 0.1 1900 ms",
    ).tables,
  ).toEqual([
    [
      ["model", "quant", "Decode tok/s", "TTFT"],
      ["Tiny 3B", "Q4_0", "81.5 ± 0.4", "95 ms"],
      ["Llama 3", null, "40.2 ± 0.1", "210 ms"],
      ["Much-Longer-70B", "Q8_0", "7.25 ± 0.1", "1900 ms"],
    ],
  ]);
});

test("reads a data frame with its index, and one without, whose columns a single space parts", () => {
  expect(
    tablesIn("     model  decode_tps", "0  tiny-3b        81.5", "1  tiny-8b         NaN", "2  tiny-9b        30.0")
      .tables[0],
  ).toEqual([
    ["index", "model", "decode_tps"],
    ["0", "tiny-3b", "81.5"],
    ["1", "tiny-8b", "NaN"],
    ["2", "tiny-9b", "30.0"],
  ]);
  expect(
    tablesIn("  model quant  decode_tps", "tiny-3b  Q4_0        81.5", "tiny-8b   F16        20.1").tables[0],
  ).toEqual([
    ["model", "quant", "decode_tps"],
    ["tiny-3b", "Q4_0", "81.5"],
    ["tiny-8b", "F16", "20.1"],
  ]);
});

test("joins a line of units to the names above it", () => {
  const { tables } = tablesIn(
    "users   TTFT   Decode",
    "        (ms)   (tok/s)",
    "-----   ----   -------",
    "1       95     81.5",
  );
  expect(tables[0]?.[0]).toEqual(["users", "TTFT (ms)", "Decode (tok/s)"]);
});

test("does not read a data frame that hides or wraps columns", () => {
  const hidden = ["     model  ...  decode_tps", "0  tiny-3b  ...        81.5", "1  tiny-3b  ...        20.1"];
  expect(tablesIn(...hidden)).toEqual({ tables: [], warnings: ["not-a-table line 1"] });
  const wrapped = ["     model  users  \\", "0  tiny-3b      1", "1  tiny-3b      8", ""];
  expect(
    tablesIn(...wrapped, "   decode_tps  ttft_s", "0        81.5     0.1", "1        20.1     0.9").tables,
  ).toEqual([]);
});

test.each([
  [
    "prose",
    ["The decode speed was good.  We saw", "about 45 tokens on 2 cards,  and then", "some 12 more on the 3 others."],
  ],
  ["a listing", ["NAME      SIZE     PROCESSOR", "tiny:3b   2.1 GB   100% GPU", "tiny:8b   5.2 GB   100% GPU"]],
  [
    "labelled values",
    ["Output throughput (tok/s):   41.5", "Mean TTFT (ms):              95.1", "P99 TTFT (ms):               99.0"],
  ],
  [
    "a drawn panel",
    ["| GPU  Name    Decode  Util |", "|   0  Card       12%   40% |", "|   1  Card       10%   45% |"],
  ],
])("takes %s for no table", (_, lines) => {
  expect(tablesIn(...lines).tables).toEqual([]);
});

test("leaves a summary unread beside the records that it sums up", () => {
  const summary = ["users  decode_tps", "1      81.5", "2      60.3"];
  expect(tablesIn('{"users": 1, "decode_tps": 81.47}', "", ...summary)).toEqual({
    tables: [],
    warnings: ["aligned-table line 3"],
  });
});

test("refuses a table that is cut off in its last row", async () => {
  await expect(
    readText("users  decode_tps  ttft_ms\n1      81.5        95\n2      60.3        120\n4      4"),
  ).rejects.toThrow(/cut off.*line 4/);
});

const HEAD = ["limit    req   tokens   agg_tps  tps_per", "-----  -----  -------  --------  -------"];
const ROWS = ["250W     800   102400     640.0    40.00", "200W     720    92160     576.8    36.05"];

test("a speed per stream beside a sum that is 16 times larger is no one user's", async () => {
  const reading = await readText(`${[...HEAD, ...ROWS].join("\n")}\n`);
  expect(figuresOf(reading).slice(0, 2)).toMatchObject([
    { metric: "output_tps", value: 640, concurrency: null, output_tokens: 128, settings: { limit: "250W" } },
    { metric: "e2e_tps", value: 40, concurrency: null, source: { at: "line 3, column 5", written: "40.00" } },
  ]);
});

test("reads rows amid a log, and their closing repeat once", async () => {
  const log = [
    "streams=16  max_tokens=128",
    ...HEAD,
    "setting the limit",
    ROWS[0],
    "",
    "== next ==",
    ROWS[1],
    "Summary:",
  ];
  const reading = await readText(`${[...log, ...HEAD, ...ROWS].join("\n")}\n`);
  expect(figuresOf(reading, "output_tps")).toMatchObject([
    { value: 640, concurrency: 16 },
    { value: 576.8, concurrency: 16 },
  ]);
  expect(reading.warnings).toMatchObject([{ code: "copy", source: { at: "line 10" } }]);
});

test("a banner between rows says which model they are of", async () => {
  const lines = [
    "users  decode_tps  ttft_ms",
    "-----  ----------  -------",
    "=== Qwen3-4B ===",
    "1      81.5        95",
    "=== Qwen3-8B ===",
    "1      44.1        180",
  ];
  expect(figuresOf(await readText(`${lines.join("\n")}\n`), "decode_tps")).toMatchObject([
    { model: "qwen3-4b", value: 81.5 },
    { model: "qwen3-8b", value: 44.1 },
  ]);
});
