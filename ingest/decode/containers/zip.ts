import { crc32 } from "node:zlib";
import { ReadError } from "@/ingest/read-error";
import type { Budget } from "./budget";
import { inflate } from "./inflate";

export interface ArchiveEntry {
  path: string;
  read(): Uint8Array;
}

const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");
const DIRECTORY_ENTRY = Buffer.from("PK\x01\x02", "latin1");
const IN_ZIP64_FIELD = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];

function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

/** The unpacked size, packed size and offset. A writer that streams puts them in a ZIP64 field, however small. */
function extentOf(entry: Buffer): number[] {
  const values = [entry.readUInt32LE(24), entry.readUInt32LE(20), entry.readUInt32LE(42)];
  if (!values.includes(IN_ZIP64_FIELD)) return values;
  let at = 46 + entry.readUInt16LE(28);
  while (entry.readUInt16LE(at) !== 1) at += 4 + entry.readUInt16LE(at + 2);
  at -= 4;
  return values.map((value) => {
    if (value !== IN_ZIP64_FIELD) return value;
    at += 8;
    return Number(entry.readBigUInt64LE(at));
  });
}

function entryAt(zip: Buffer, entry: Buffer, budget: Budget): ArchiveEntry {
  const path = entry.toString("utf8", 46, 46 + entry.readUInt16LE(28));
  const [size = 0, packedSize = 0, offset = 0] = extentOf(entry);
  const start = offset + 30 + zip.readUInt16LE(offset + 26) + zip.readUInt16LE(offset + 28);
  const read = (): Uint8Array => {
    const [place, method] = [baseName(path), entry.readUInt16LE(10)];
    if (entry.readUInt16LE(8) & 1) throw new ReadError("The zip file is encrypted. Pack it without a password", place);
    if (method !== STORED && method !== DEFLATED) {
      throw new ReadError("The zip file uses a compression other than Deflate. Pack it again with the default", place);
    }
    const packed = zip.subarray(start, start + packedSize);
    if (method === STORED || size > budget.bytes) budget.spendBytes(Math.max(size, packed.length));
    const bytes = method === STORED ? packed : inflate("zip", packed, budget, place);
    if (crc32(bytes) !== entry.readUInt32LE(16))
      throw new ReadError("The zip file is damaged: a checksum fails", place);
    return bytes;
  };
  return { path, read };
}

/**
 * The files of a zip archive, unpacked on demand. fflate trusts declared sizes and checks no checksum,
 * so that a damaged digit would pass as a figure; hence the directory is read here, and zlib does the rest.
 */
export function zipEntries(bytes: Uint8Array, budget: Budget): ArchiveEntry[] {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = zip.lastIndexOf(END_OF_DIRECTORY);
  if (end < 0 || end + 22 > zip.length) {
    throw new ReadError("The zip file is cut off: the list of its files, at its end, is missing", `byte ${zip.length}`);
  }
  const entries: ArchiveEntry[] = [];
  let at = zip.readUInt32LE(end + 16);
  try {
    if (at === IN_ZIP64_FIELD) at = Number(zip.readBigUInt64LE(Number(zip.readBigUInt64LE(end - 12)) + 48));
    for (let left = zip.readUInt16LE(end + 10); left > 0; left -= 1) {
      const entry = zip.subarray(at);
      if (!entry.subarray(0, 4).equals(DIRECTORY_ENTRY)) throw new RangeError("not a directory entry");
      entries.push(entryAt(zip, entry, budget));
      at += 46 + entry.readUInt16LE(28) + entry.readUInt16LE(30) + entry.readUInt16LE(32);
    }
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "RangeError") throw error;
    throw new ReadError("The zip file is damaged: the list of its files cannot be read", `byte ${at}`);
  }
  return entries.filter(({ path }) => baseName(path) !== "");
}
