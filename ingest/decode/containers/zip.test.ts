import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readFile } from "@/ingest/read-file";
import { figuresOf } from "@/test/read-text";

const CSV = Buffer.from(`model,metric,value\ntiny-3b,decode_tps,41.5\n${"\n".repeat(500)}`);
/** Where an entry of the list of files keeps each field. */
const FIELDS = { flags: 8, method: 10, packedSize: 20, size: 24 };

function zipWith(field: keyof typeof FIELDS, value: number): Buffer {
  const zip = Buffer.from(zipSync({ "r.csv": CSV }));
  zip.writeUIntLE(value, zip.lastIndexOf("PK\x01\x02") + FIELDS[field], field.endsWith("ize") ? 4 : 2);
  return zip;
}

test.each([
  ["size", 10, /larger than its list says \(at r.csv\)/],
  ["size", 0, /larger than its list says \(at r.csv\)/],
  ["size", 2 ** 31, /unpacks to more than 64 MiB/],
  ["packedSize", 5, /does not unpack \(at r.csv\)/],
  ["packedSize", 0, /does not unpack \(at r.csv\)/],
  ["flags", 1, /is encrypted/],
  ["method", 14, /other than Deflate/],
] as const)("an entry whose %s is %i is refused", async (field, value, message) => {
  await expect(readFile(zipWith(field, value))).rejects.toThrow(message);
});

test("names keep their accents, and folders are no members", async () => {
  const zip = zipSync({
    top: { café: { "r.csv": CSV }, empty: {}, "模型.csv": Buffer.from(`${CSV}`.replace("41", "7")) },
  });
  const reading = await readFile(zip);
  expect(reading.runs.map(({ at }) => at).sort()).toEqual(["café/r.csv: line 2", "模型.csv: line 2"]);
  expect(reading.warnings).toEqual([]);
});

test("a path of 30,000 folders is read like any other", async () => {
  const reading = await readFile(zipSync({ [`${"a/".repeat(30_000)}r.csv`]: CSV }));
  expect(figuresOf(reading)).toMatchObject([{ value: 41.5 }]);
});
