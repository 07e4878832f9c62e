import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

const DETECTION = {
  // UTF-16 is known by its mark alone: a guess would also take UTF-8 with a few zero bytes for it.
  includeEncodings: ["ascii", "utf-8", "cp1252"],
  noMatchEncoding: "utf-8",
  // The first accent may come last.
  maxBytes: Number.MAX_SAFE_INTEGER,
};

export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, chardet.detect(bytes, DETECTION).encoding ?? undefined);
}
