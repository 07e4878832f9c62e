import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { packTar } from "modern-tar";
import { expect, test } from "vitest";
import { LimitError, ReadError } from "@/ingest/read-error";
import { readFile } from "@/ingest/read-file";
import { LIMITS } from "@/lib/api/limits";
import { figuresOf } from "@/test/read-text";

const CSV = "model,metric,value\ntiny-3b,decode_tps,41.5\n";

function tar(...names: string[]): Promise<Uint8Array> {
  return packTar([
    { header: { name: "results/", type: "directory", size: 0 } },
    { header: { name: "results/link.csv", type: "symlink", linkname: "a.csv", size: 0 } },
    ...names.map((name) => ({ header: { name, size: CSV.length }, body: CSV })),
  ]);
}

test("a .tar.gz of a folder gives its files from the folder that holds them all, without links or system files", async () => {
  const bytes = gzipSync(
    await tar("./home/results/a.csv", `home/results/${"deep/".repeat(30)}b.csv`, "results/._a.csv"),
  );
  expect(figuresOf(await readFile(bytes)).map(({ source }) => source.at)).toEqual([
    "a.csv: line 2, column 3",
    `${"deep/".repeat(30)}b.csv: line 2, column 3`,
  ]);
});

test("one that is cut off, or holds too many files, is refused", async () => {
  await expect(readFile((await tar("a.csv")).slice(0, 1560))).rejects.toThrow(/tar file is cut off/);
  const names = Array.from({ length: LIMITS.archive_members + 1 }, (_, at) => `${at}.csv`);
  await expect(readFile(await tar(...names))).rejects.toThrow(LimitError);
});

test("a changed byte causes no error but a reader's own", async () => {
  const whole = await tar("a.csv");
  const check = async (at: number, byte: number): Promise<void> => {
    await readFile(whole.with(at, byte)).catch((error: unknown) => expect(error).toBeInstanceOf(ReadError));
  };
  await fc.assert(fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), check), { seed: 3 });
});
