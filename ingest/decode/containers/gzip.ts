import { gunzipSync } from "node:zlib";
import { ReadError } from "@/ingest/read-error";
import type { Budget } from "./budget";

/** Unpacks within the budget, and stops as soon as that is spent. */
export function gunzip(bytes: Uint8Array, budget: Budget): Uint8Array {
  let unpacked: Uint8Array;
  try {
    unpacked = gunzipSync(bytes, { maxOutputLength: budget.bytes + 1 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") budget.spendBytes(Infinity);
    throw code === "Z_BUF_ERROR"
      ? new ReadError("The gzip file is cut off: its compressed data ends early", `byte ${bytes.length}`)
      : new ReadError("The gzip file is damaged: its data does not unpack");
  }
  budget.spendBytes(unpacked.length);
  return unpacked;
}
