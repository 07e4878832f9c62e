import { win32 } from "node:path";
import AdmZip from "adm-zip";
import { LimitError, ReadError } from "@/ingest/read-error";
import { LIMITS } from "@/lib/api/limits";
import { formatCount } from "@/lib/text/format";
import type { Budget } from "./budget";

export interface ArchiveEntry {
  path: string;
  read(): Uint8Array;
}

/** With folders and hidden files, which are no members. The library holds about 10 kB for each. */
const MAX_ENTRIES = 65_535;

/** The library makes an entry for each folder in a path, which a deep path can abuse. So it is shown no slashes. */
const OPAQUE_NAMES: AdmZip.ZipTextDecoder = {
  decode: (name) => name.toString("hex"),
  encode: (name) => Buffer.from(name, "hex"),
};

/** By the library's message. */
const FAULTS: [RegExp, string][] = [
  [/No END header/, "is cut off: the list of its files, at its end, is missing"],
  [/Duplicate entry/, "holds two files of the same name. Pack it again"],
  [/password/, "is encrypted. Pack it without a password"],
  [/compression method/, "uses a compression other than Deflate. Pack it again with the default"],
  [/checksum/, "is damaged: a checksum fails"],
  [/Buffer larger/, "is damaged: a file in it is larger than its list says"],
];

function explained<T>(place: string, damage: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const fault = FAULTS.find(([message]) => message.test(String(error)))?.[1];
    throw new ReadError(`The zip file ${fault ?? `is damaged: ${damage}`}`, place);
  }
}

function archiveEntry(entry: AdmZip.IZipEntry, budget: Budget): ArchiveEntry {
  const path = entry.rawEntryName.toString();
  const read = (): Uint8Array => {
    // The library unpacks no more than is declared. Entries that share their data each pay for it.
    budget.spendBytes(Math.max(entry.header.size, entry.header.compressedSize));
    return explained(win32.basename(path), "its data does not unpack", () => {
      const bytes = entry.getData();
      // The library takes an entry without packed data for empty, whatever its checksum.
      if (bytes.length === 0 && entry.header.crc !== 0) throw new Error("no data");
      return bytes;
    });
  };
  return { path, read };
}

/** The files of a zip archive, unpacked on demand. */
export function zipEntries(bytes: Uint8Array, budget: Budget): ArchiveEntry[] {
  const listing = <T>(read: () => T): T =>
    explained(`byte ${bytes.length}`, "the list of its files cannot be read", read);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const zip = listing(() => new AdmZip(buffer, { noSort: true, decoder: OPAQUE_NAMES }));
  if (zip.getEntryCount() > MAX_ENTRIES) {
    const [files, entries] = [LIMITS.archive_members, MAX_ENTRIES].map(formatCount);
    throw new LimitError(
      `The archive holds more than ${files} files, or ${entries} with folders and hidden files. Split it`,
    );
  }
  return listing(() => zip.getEntries())
    .filter((entry) => !entry.isDirectory)
    .map((entry) => archiveEntry(entry, budget));
}
