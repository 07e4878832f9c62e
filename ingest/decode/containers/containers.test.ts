import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { locate } from "@/ingest/locate";
import { LimitError, ReadError } from "@/ingest/read-error";
import { readFile } from "@/ingest/read-file";
import { LIMITS } from "@/lib/api/limits";
import { figuresOf } from "@/test/read-text";
import { decode } from "../decode";
import { memberBytes } from "./unpack";

type Rows = (string | number)[][];

const HEADER = ["model", "concurrency", "metric", "value", "notes"];
const ROWS: Rows = [
  ["tiny-3b", 1, "decode_tps", 41.5, "naïve – 5 €"],
  ["tiny-3b", 8, "output_tps", 1250.25, 'a "b", c'],
];

const utf8 = (text: string): Buffer => Buffer.from(text);
const objects = (rows: Rows): object[] =>
  rows.map((row) => Object.fromEntries(HEADER.map((name, at) => [name, row[at]])));

function delimited(rows: Rows, separator = ",", number: (value: number) => string = String): string {
  const cell = (value: string | number): string =>
    typeof value === "number" ? number(value) : `"${value.replaceAll('"', '""')}"`;
  return `${[HEADER, ...rows.map((row) => row.map(cell))].map((row) => row.join(separator)).join("\r\n")}\r\n`;
}

function parquet(rows: Rows, codec: "SNAPPY" | "GZIP" | "UNCOMPRESSED" = "SNAPPY"): Uint8Array {
  const types = ["STRING", "INT64", "STRING", "DOUBLE", "STRING"] as const;
  const columnData = HEADER.map((name, at) => ({
    name,
    type: types[at],
    data: rows.map((row) => (at === 1 ? BigInt(row[at]) : row[at])),
  }));
  return new Uint8Array(parquetWriteBuffer({ columnData, codec, compressors: { GZIP: (bytes) => gzipSync(bytes) } }));
}

const CONTAINERS: Record<string, (rows: Rows) => Uint8Array | Promise<Uint8Array>> = {
  csv: (rows) => utf8(delimited(rows)),
  "TSV with a BOM": (rows) => utf8(`\ufeff${delimited(rows, "\t")}`),
  "German CSV": (rows) =>
    utf8(delimited(rows, ";", (value) => value.toLocaleString("de", { minimumFractionDigits: 2 }))),
  "UTF-16": (rows) => Buffer.from(`\ufeff${delimited(rows)}`, "utf16le"),
  "big-endian UTF-16": (rows) => Buffer.from(`\ufeff${delimited(rows)}`, "utf16le").swap16(),
  "Windows-1252": (rows) => Buffer.from(delimited(rows).replaceAll("–", "\x96").replaceAll("€", "\x80"), "latin1"),
  Markdown: (rows) =>
    utf8([HEADER, HEADER.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |\n`).join("")),
  JSON: (rows) => utf8(JSON.stringify(objects(rows), null, 1)),
  JSONL: (rows) =>
    utf8(
      objects(rows)
        .map((row) => `${JSON.stringify(row)}\n`)
        .join(""),
    ),
  "dataset reply": (rows) =>
    utf8(JSON.stringify({ features: [], rows: objects(rows).map((row, row_idx) => ({ row_idx, row })) })),
  gzip: (rows) => gzipSync(delimited(rows)),
  zip: (rows) => zipSync({ "results/a.csv": utf8(delimited(rows)), "__MACOSX/._a.csv": new Uint8Array(9) }),
  xlsx: (rows) => writeExcelFile([["Results"], [], HEADER, ...rows]).toBuffer(),
  Parquet: (rows) => parquet(rows),
  "gzip Parquet": (rows) => parquet(rows, "GZIP"),
};

test.each(Object.keys(CONTAINERS))("a table reads the same as %s, and each figure can be found again", async (name) => {
  const row = fc.tuple(
    fc.constantFrom("tiny-3b", "big-70b"),
    fc.integer({ min: 1, max: 2048 }),
    fc.constantFrom("decode_tps", "ttft_s", "joules"),
    fc.integer({ min: 1, max: 9_999_999 }).map((hundredths) => hundredths / 100),
    fc.constantFrom("naïve – 5 €", 'a "b", c; d', "41.5", '{"a": 1}'),
  );
  const check = async (rows: Rows): Promise<void> => {
    const bytes = await CONTAINERS[name](rows);
    const figures = figuresOf(await readFile(bytes));
    const read = figures.map((found) => [
      found.model,
      found.concurrency,
      found.metric,
      found.value,
      found.note ?? found.notes,
    ]);
    expect(read.map(String).sort()).toEqual(rows.map(String).sort());
    const { lines, first_line, highlight } = await locate(bytes, figures[0].source.at);
    expect(lines[highlight.line - first_line].slice(highlight.from, highlight.to)).toBe(figures[0].source.written);
  };
  await fc.assert(fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 8 }), check), { seed: 3, numRuns: 15 });
});

describe("typed containers", () => {
  test("Parquet timestamps, 32-bit floats, huge integers and nested values", async () => {
    const columnData = [
      { name: "date", type: "TIMESTAMP", data: [new Date("2026-03-02T10:00:00Z")] },
      { name: "value", type: "FLOAT", data: [93.9] },
      { name: "id", type: "INT64", data: [2n ** 60n] },
      { name: "settings", type: "JSON", data: [{ tp: 2 }] },
    ];
    const { blocks } = await decode(new Uint8Array(parquetWriteBuffer({ columnData })));
    expect(blocks).toMatchObject([
      { rows: [{ line: 2, cells: ["2026-03-02T10:00:00", 93.9, "1152921504606846976", '{"tp":2}'] }] },
    ]);
  });

  test("LZ4 Parquet with a column of nulls, whose dictionary is an empty page", async () => {
    // A block of literals alone is valid LZ4.
    const literals = (bytes: Uint8Array): Uint8Array =>
      Uint8Array.from([...(bytes.length < 15 ? [bytes.length << 4] : [0xf0, bytes.length - 15]), ...bytes]);
    const columnData = [
      { name: "value", type: "DOUBLE", data: [93.9] },
      { name: "notes", type: "STRING", data: [null], encoding: "RLE_DICTIONARY" },
    ];
    const file = parquetWriteBuffer({ columnData, codec: "LZ4_RAW", compressors: { LZ4_RAW: literals } });
    expect((await decode(new Uint8Array(file))).blocks).toMatchObject([{ rows: [{ cells: [93.9, null] }] }]);
  });

  test("Parquet lists, and texts that are stored as plain bytes", async () => {
    const columnData = [
      { name: "model", data: [Buffer.from("café-3b")] },
      { name: "samples", data: [[41.5, 42]] },
    ];
    const schema = [
      { name: "root", num_children: 2 },
      { name: "model", type: "BYTE_ARRAY", repetition_type: "REQUIRED" },
      { name: "samples", repetition_type: "REQUIRED", converted_type: "LIST", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      { name: "element", type: "DOUBLE", repetition_type: "REQUIRED" },
    ];
    const { blocks } = await decode(new Uint8Array(parquetWriteBuffer({ columnData, schema })));
    expect(blocks).toMatchObject([{ rows: [{ cells: ["café-3b", "[41.5,42]"] }] }]);
  });

  test("every sheet of a workbook, and every table of a sheet", async () => {
    const first = [["Owner", "me"], ["Rig", "desk"], HEADER, ...ROWS, ["Total", 9, null, 1291.75]];
    const second = [["a", "b"], ["x", 1], [], ["c", "d"], ["y", 2]];
    const sheets = [
      { sheet: "One", data: first },
      { sheet: "Two", data: second },
    ];
    const { blocks } = await decode(await writeExcelFile(sheets).toBuffer());
    expect(blocks.slice(-3)).toMatchObject([
      { member: "One", header: HEADER, rows: [{ line: 4, cells: ROWS[0] }, { line: 5 }] },
      { member: "Two", header: ["a", "b"] },
      { member: "Two", header: ["c", "d"] },
    ]);
  });
});

test("members of a zip keep their folders, and junk is passed over", async () => {
  const csv = utf8(delimited(ROWS));
  const reading = await readFile(
    zipSync({ "a/r.csv": csv, "b/r.csv": csv, "b/plot.png": csv, "b/empty.log": utf8("") }),
  );
  expect(reading.runs.map(({ at }) => at)).toEqual(["a/r.csv: line 2", "b/r.csv: line 2"]);
  expect(reading.warnings).toMatchObject([{ message: "Passed over, as not being results: b/plot.png, b/empty.log." }]);
});

test("a page of a dataset says that it is one", async () => {
  const reply = { features: [], rows: objects(ROWS).map((row) => ({ row })), num_rows_total: 500 };
  expect((await readFile(utf8(JSON.stringify(reply)))).warnings).toMatchObject([{ code: "partial-dataset" }]);
});

test("a damaged member costs only itself", async () => {
  const reading = await readFile(zipSync({ "a.csv": utf8(delimited(ROWS)), "b.json": utf8('{"decode_tps": 1') }));
  expect(figuresOf(reading)).toHaveLength(2);
  expect(reading.warnings).toMatchObject([
    { code: "refused-member", message: expect.stringMatching(/b.json: .*cut off/) },
  ]);
});

describe("refusals", () => {
  const stored = Buffer.from(zipSync({ "r.csv": utf8(delimited(ROWS)) }, { level: 0 }));

  test.each([
    [/is empty/, new Uint8Array()],
    [/is empty/, utf8("\ufeff \r\n")],
    [/is binary/, Uint8Array.from({ length: 256 }, (_, at) => at)],
    [/If it is UTF-16 text, save it as UTF-8/, Buffer.from(delimited(ROWS), "utf16le")],
    [/is a PDF/, utf8("%PDF-1.7")],
    [/Git LFS pointer/, utf8("version https://git-lfs.github.com/spec/v1")],
    [/gzip file is cut off/, gzipSync(delimited(ROWS)).subarray(0, 40)],
    [/zip file is cut off/, stored.subarray(0, -30)],
    [/checksum fails \(at r.csv\)/, Buffer.from(stored.toString("latin1").replace("41.5", "91.5"), "latin1")],
    [/Parquet file is cut off/, parquet(ROWS).subarray(0, -9)],
    [/b.json: .*cut off.*line 1/, zipSync({ "a.txt": utf8("Notes"), "b.json": utf8('{"decode_tps": 1') })],
  ])("%s", async (message, bytes) => {
    await expect(readFile(bytes)).rejects.toThrow(message);
  });

  test("unpacking stops at the limits", async () => {
    const huge = Buffer.alloc(LIMITS.file_bytes + 1, "a");
    const many = Object.fromEntries(
      Array.from({ length: LIMITS.archive_members + 1 }, (_, at) => [`f${at}`, utf8("a")]),
    );
    const nested = gzipSync(gzipSync(gzipSync(gzipSync("a"))));
    for (const bytes of [
      gzipSync(huge, { level: 1 }),
      zipSync({ huge }, { level: 1 }),
      zipSync(many, { level: 0 }),
      nested,
    ]) {
      await expect(decode(bytes)).rejects.toThrow(LimitError);
    }
  }, 60_000);
});

describe("no bytes cause any error but a ReadError", () => {
  const readsOrRefuses = async (bytes: Uint8Array): Promise<void> => {
    await readFile(bytes).catch((error: unknown) => {
      if (!(error instanceof ReadError)) throw error;
    });
  };

  test("random bytes and random syntax", async () => {
    const tokens = [
      ...'{}[]",:;|\t\n\r -#1.\\',
      "---",
      '"a":',
      "metric",
      "value",
      "decode_tps",
      "int64 ",
      "NaN",
      "__proto__",
      "```",
    ];
    const syntax = fc.array(fc.constantFrom(...tokens), { size: "medium" }).map((parts) => utf8(parts.join("")));
    await fc.assert(fc.asyncProperty(fc.oneof(fc.uint8Array(), syntax), readsOrRefuses), { seed: 5, numRuns: 2000 });
  }, 60_000);

  test.each(Object.keys(CONTAINERS))(
    "%s with bytes changed or cut",
    async (name) => {
      const valid = await CONTAINERS[name](ROWS);
      const place = fc.nat(valid.length - 1);
      const mutated = fc
        .tuple(fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 3 }), fc.option(place, { freq: 2 }))
        .map(([changes, cut]) => {
          const bytes = Uint8Array.from(valid);
          for (const [at, byte] of changes) bytes[at] = byte;
          return bytes.subarray(0, cut ?? undefined);
        });
      await fc.assert(fc.asyncProperty(mutated, readsOrRefuses), { seed: 7, numRuns: 150 });
    },
    60_000,
  );
});

test("any member's bytes can be had, also from an archive inside another", async () => {
  const inner = zipSync({ "x/plot.png": Buffer.from("picture"), "r.csv": Buffer.from("a") });
  const outer = gzipSync(zipSync({ "top/night.zip": inner, "top/go.sh": Buffer.from("echo") }));
  const text = async (path) => {
    const bytes = await memberBytes(outer, path, (name) => name);
    return bytes && Buffer.from(bytes).toString();
  };
  expect([await text("go.sh"), await text("night.zip/x/plot.png"), await text("go.sh/x")]).toEqual([
    "echo",
    "picture",
    null,
  ]);
});
