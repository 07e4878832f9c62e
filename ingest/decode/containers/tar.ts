import { unpackTar } from "modern-tar";
import { ReadError } from "@/ingest/read-error";
import type { ArchiveEntry } from "./zip";

/** The files of a tar archive. Links are not followed, and nothing is compressed, so no file outgrows the archive. */
export async function tarEntries(bytes: Uint8Array): Promise<ArchiveEntry[]> {
  const entries = await unpackTar(bytes, { strict: true, filter: ({ type }) => type === "file" }).catch(
    (error: unknown) => {
      const isCut = error instanceof Error && /truncated/.test(error.message);
      const cause = isCut ? "is cut off: its end is missing" : "is damaged: the list of its files cannot be read";
      throw new ReadError(`The tar file ${cause}`, isCut ? `byte ${bytes.length}` : undefined);
    },
  );
  return entries.map(({ header, data }) => ({ path: header.name, read: () => data ?? new Uint8Array() }));
}
