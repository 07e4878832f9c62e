import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { redact } from "@/ingest/identify/redact";
import { LimitError, ReadError } from "@/ingest/read-error";
import { readFile } from "@/ingest/read-file";
import type { FileOptions } from "@/lib/api/uploads";
import { LIMITS } from "@/lib/limits";
import type { Mapping } from "@/lib/mapping";
import type { Reading } from "@/lib/reading";
import { isRefusal, Refusal } from "@/lib/refusal";

/** A file on its way in. Its bytes wait on disk, so that a job can be handed to another process. */
export interface IncomingFile extends FileOptions {
  name: string;
  path: string;
}

/** Stops one byte past the limit, which is enough for the reader to refuse the file. */
export function bytesOf({ name, path }: IncomingFile): Promise<Buffer> {
  return buffer(createReadStream(path, { end: LIMITS.file_bytes, highWaterMark: 2 ** 20 })).catch((error: Error) => {
    throw new Refusal(404, `${name} cannot be opened: ${error.message}.`);
  });
}

/** Turns a reader's error into a refusal that names the file. */
export function refusalOf(name: string, error: unknown): Refusal {
  if (isRefusal(error)) return error;
  if (!(error instanceof ReadError)) {
    // A reader's own bug costs this file, not the good ones sent with it.
    console.error(error);
    return new Refusal(
      500,
      `${name}: Inferboard failed while reading it (${String(error)}). That is a bug, not a fault of the file.`,
    );
  }
  return new Refusal(error instanceof LimitError ? 413 : 422, `${name}: ${error.message}.`);
}

export async function readIncoming(
  file: IncomingFile,
  remembered: Mapping[],
): Promise<{ bytes: Buffer; reading: Reading }> {
  const bytes = await bytesOf(file);
  try {
    return { bytes, reading: await readFile(bytes, { hints: file, mapping: file.mapping, remembered }) };
  } catch (error) {
    throw refusalOf(file.name, error);
  }
}

/** File names are public, their directories are not. */
export function publicFileName(name: string): string {
  return redact(
    name
      .split(/[\\/]/)
      .at(-1)
      ?.replace(/\p{Cc}/gu, "") || "upload",
    200,
  );
}
