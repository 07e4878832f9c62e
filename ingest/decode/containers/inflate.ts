import { gunzipSync, inflateRawSync } from "node:zlib";
import { ReadError } from "@/ingest/read-error";
import type { Budget } from "./budget";

/** Inflates within the budget, and stops as soon as that is spent: a declared size can lie. */
export function inflate(kind: "gzip" | "zip", bytes: Uint8Array, budget: Budget, place?: string): Uint8Array {
  let inflated: Uint8Array;
  try {
    inflated = (kind === "gzip" ? gunzipSync : inflateRawSync)(bytes, { maxOutputLength: budget.bytes + 1 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") budget.spendBytes(Infinity);
    if (code === "Z_BUF_ERROR") {
      throw new ReadError(
        `The ${kind} file is cut off: its compressed data ends early`,
        place ?? `byte ${bytes.length}`,
      );
    }
    throw new ReadError(`The ${kind} file is damaged: its data does not unpack`, place);
  }
  budget.spendBytes(inflated.length);
  return inflated;
}
