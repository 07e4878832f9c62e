import { NoResultError } from "@/ingest/read-error";
import { decodeText } from "./encoding";

const OTHER_KINDS: [RegExp, kind: string, is: string][] = [
  [/^%PDF-/, "document", "a PDF. Paste the results as text"],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s, "image", "an image. Paste the results as text"],
  [/^\xd0\xcf.\xe0/s, "old Office file", "an old or password-protected Office file. Save it as .xlsx or CSV"],
  [
    /^(?:7z\xbc\xaf|Rar!|\xfd7zXZ|BZh\d1AY|\(\xb5\/\xfd)/,
    "unopened archive",
    "an archive, but not zip, tar or gzip. Pack it as a zip",
  ],
  [/^SQLite format 3/, "database", "a SQLite database. Export its table as CSV"],
  [/^ARROW1/, "Arrow file", "an Arrow file. Save it as Parquet or CSV"],
  [/^GGUF[^ -~]/, "model", "a model, not a benchmark result"],
  [/^version https:\/\/git-lfs/, "Git LFS pointer", "a Git LFS pointer. Download the file that it stands for"],
];

const SAMPLE_LENGTH = 8192;
// biome-ignore lint/suspicious/noControlCharactersInRegex: all of them, but for those that terminals are sent
const CONTROLS = /[\x00-\x06\x0e-\x1a\x1c-\x1f]/g;
const MAX_CONTROL_SHARE = 0.05;
/** What a Windows console makes of the signs that tools print beside a figure, as UTF-8. */
const MANGLED_SIGNS: Record<string, string> = { "┬▒": "±", "Â±": "±", "┬╡": "µ", Âµ: "µ" };
const MANGLED = new RegExp(Object.keys(MANGLED_SIGNS).join("|"), "g");

function startOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.subarray(0, 300)).toString("latin1");
}

export function containerOf(bytes: Uint8Array): "gzip" | "zip" | "tar" | "parquet" | null {
  const start = startOf(bytes);
  if (start.startsWith("\x1f\x8b")) return "gzip";
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06")) return "zip";
  if (start.startsWith("ustar", 257) && start.includes("\0")) return "tar";
  return /^PAR1[^ -~]/.test(start) ? "parquet" : null;
}

export function isContainer(bytes: Uint8Array): boolean {
  return containerOf(bytes) !== null;
}

function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return (sample.match(CONTROLS)?.length ?? 0) > sample.length * MAX_CONTROL_SHARE;
}

/** Throws `NoResultError` for what is no text. */
export function textIn(bytes: Uint8Array): string {
  const start = startOf(bytes);
  const [, kind, is] = OTHER_KINDS.find(([signature]) => signature.test(start)) ?? [];
  if (kind) throw new NoResultError(kind, `The file is ${is}`);
  const text = decodeText(bytes);
  if (isBinary(text)) {
    const cause = "The file is binary, and not Parquet, xlsx, zip, tar or gzip. If it is UTF-16 text, save it as UTF-8";
    throw new NoResultError("binary file", cause, "line 1");
  }
  if (text.trim() === "") throw new NoResultError("empty file", "The file is empty");
  return text.replace(MANGLED, (sign) => MANGLED_SIGNS[sign] ?? sign);
}
