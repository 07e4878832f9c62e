const SAMPLE_BYTES = 8192;
const MAX_CONTROL_SHARE = 0.05;
/** What a Windows console makes of the `±` that llama.cpp prints as UTF-8. */
const MANGLED_PLUS_MINUS = /┬▒|Â±/g;

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a mark, mostly Latin text shows as a zero in every other byte.
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zerosAt = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) < sample.length * 0.35 || Math.min(even, odd) > sample.length * 0.02) return null;
  return odd > even ? "utf-16le" : "utf-16be";
}

function countOf(text: string, matches: (code: number) => boolean): number {
  let count = 0;
  for (let at = 0; at < text.length; at += 1) if (matches(text.charCodeAt(at))) count += 1;
  return count;
}

function decodeEightBit(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  if (!text.includes("\ufffd")) return text;
  // A log with one character cut in half is still UTF-8.
  const broken = countOf(text, (code) => code === 0xfffd);
  if (countOf(text, (code) => code > 0x7f) >= broken * 2) return text;
  // Unless it streams, Node 20 decodes this encoding as Latin-1, which lacks its dashes and quotes.
  return new TextDecoder("windows-1252").decode(bytes, { stream: true });
}

function isControl(code: number): boolean {
  return code < 0x20 && code !== 0x1b && (code < 0x07 || code > 0x0d);
}

/** The text that these bytes hold, or null if they are binary. */
export function decodeText(bytes: Uint8Array): string | null {
  const order = utf16Order(bytes);
  const text = order ? new TextDecoder(order).decode(bytes) : decodeEightBit(bytes);
  const sample = text.slice(0, SAMPLE_BYTES);
  if (countOf(sample, isControl) > sample.length * MAX_CONTROL_SHARE) return null;
  return text.replace(MANGLED_PLUS_MINUS, "±");
}
