import type { Warning } from "@/lib/reading";
import { LimitError, ReadError } from "../read-error";
import type { Cell } from "./block";
import { Budget } from "./budget";
import { decodeText } from "./encoding";
import { inflate } from "./inflate";
import { type ArchiveEntry, baseName, zipEntries } from "./zip";

const MOST_NAMED = 10;

/** What a file holds once its containers are opened. In a grid, the row at index 0 is line 1. */
export type Part = { member: string | null } & (
  | { kind: "text"; text: string }
  | { kind: "sheet" | "parquet"; grid: Cell[][] }
);

interface Unpacking {
  budget: Budget;
  skipped: string[];
  depth: number;
}

const MOST_CONTAINERS = 3;
const SYSTEM_FILE = /(?:^|[/\\])(?:__MACOSX[/\\]|\.(?!\.?[/\\])|Thumbs\.db$|desktop\.ini$)/i;
const NEVER_RESULTS =
  /\.(?:png|jpe?g|gif|webp|svg|pdf|html?|css|[jt]sx?|py|pyc|ipynb|go|rs|java|[ch](?:pp)?|cu|sh|ps1|bat|gguf|safetensors)$/i;

const OTHER_KINDS: [RegExp, string][] = [
  [/^%PDF-/, "a PDF. Paste the results as text"],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s, "an image. Paste the results as text"],
  [/^\xd0\xcf.\xe0/s, "an old or password-protected Office file. Save it as .xlsx or CSV"],
  [/^(?:7z\xbc\xaf|Rar!|\xfd7zXZ|BZh\d1AY|\(\xb5\/\xfd)/, "an archive, but not zip, tar or gzip. Pack it as a zip"],
  [/^SQLite format 3/, "a SQLite database. Export its table as CSV"],
  [/^ARROW1/, "an Arrow file. Save it as Parquet or CSV"],
  [/^GGUF[^ -~]/, "a model, not a benchmark result"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer. Download the file that it stands for"],
];

/** A file that holds nothing readable is refused alone, but passed over in an archive. */
function unreadable(cause: string, member: string | null, unpacking: Unpacking): [] {
  if (member === null) throw new ReadError(cause);
  unpacking.skipped.push(member);
  return [];
}

function within(member: string | null, name: string): string {
  return member === null ? name : `${member} > ${name}`;
}

async function partsOfZip(entries: ArchiveEntry[], member: string | null, unpacking: Unpacking): Promise<Part[]> {
  if (entries.some(({ path }) => path === "xl/workbook.xml")) {
    const { readWorkbook } = await import("./workbook");
    const sheets = await readWorkbook(entries, unpacking.budget, member ?? undefined);
    return sheets
      .filter(({ grid }) => grid.length > 0)
      .map(({ name, grid }) => ({ kind: "sheet", member: within(member, name), grid }));
  }
  if (entries.some(({ path }) => path === "mimetype" || path === "[Content_Types].xml")) {
    return unreadable(
      "The file is an office document, but not .xlsx. Save its table as .xlsx or CSV",
      member,
      unpacking,
    );
  }
  return partsOfFolder(entries, member, unpacking);
}

async function partsOfFolder(entries: ArchiveEntry[], member: string | null, unpacking: Unpacking): Promise<Part[]> {
  const files = entries.filter(({ path }) => !SYSTEM_FILE.test(path));
  unpacking.budget.spendMembers(files.length);
  const parts: Part[][] = [];
  for (const { path, read } of files) {
    const name = within(member, baseName(path));
    if (NEVER_RESULTS.test(path)) unpacking.skipped.push(name);
    else parts.push(await partsOf(read(), name, unpacking));
  }
  return parts.flat();
}

async function partsOf(bytes: Uint8Array, member: string | null, outer: Unpacking): Promise<Part[]> {
  const unpacking = { ...outer, depth: outer.depth + 1 };
  const { budget } = unpacking;
  const place = member ?? undefined;
  if (outer.depth > MOST_CONTAINERS) {
    throw new LimitError(`The file has more than ${MOST_CONTAINERS} archives inside one another`, place);
  }
  const start = Buffer.from(bytes.subarray(0, 300)).toString("latin1");
  if (start.startsWith("\x1f\x8b")) return partsOf(inflate("gzip", bytes, budget, place), member, unpacking);
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06")) {
    return partsOfZip(zipEntries(bytes, budget), member, unpacking);
  }
  if (start.startsWith("ustar", 257) && start.includes("\0")) {
    const { tarEntries } = await import("./tar");
    return partsOfFolder(await tarEntries(bytes, place), member, unpacking);
  }
  if (/^PAR1[^ -~]/.test(start)) {
    const { readParquet } = await import("./parquet");
    return [{ kind: "parquet", member, grid: await readParquet(bytes, budget, place) }];
  }
  const kind = OTHER_KINDS.find(([signature]) => signature.test(start))?.[1];
  if (kind) return unreadable(`The file is ${kind}`, member, unpacking);
  const text = decodeText(bytes);
  if (text === null) {
    return unreadable("The file is binary, and not Parquet, xlsx, zip, tar or gzip (at line 1)", member, unpacking);
  }
  return text.trim() === "" ? unreadable("The file is empty", member, unpacking) : [{ kind: "text", member, text }];
}

/** Folders are private and are dropped, so two files can have one name. */
function withUniqueMembers(parts: Part[]): Part[] {
  const taken = new Set<string | null>();
  return parts.map((part) => {
    let member = part.member;
    for (let copy = 2; taken.has(member); copy += 1) member = `${part.member} (${copy})`;
    taken.add(member);
    return { ...part, member: parts.length === 1 ? null : member };
  });
}

/** Opens gzip, zip, tar, xlsx and Parquet, and decodes text. Goes by content, never by a file's name. */
export async function unpack(bytes: Uint8Array, warnings: Warning[]): Promise<Part[]> {
  const skipped: string[] = [];
  const parts = await partsOf(bytes, null, { budget: new Budget(), skipped, depth: 0 });
  const names = someNames(skipped);
  if (parts.length === 0) {
    throw new ReadError(skipped.length > 0 ? `The archive holds no text or table, only ${names}` : "The file is empty");
  }
  if (skipped.length > 0) {
    warnings.push({ code: "skipped-members", message: `Passed over, as not being results: ${names}.`, source: null });
  }
  return withUniqueMembers(parts);
}

export function someNames(members: (string | null)[]): string {
  const more = members.length > MOST_NAMED ? ` and ${members.length - MOST_NAMED} more` : "";
  return members.slice(0, MOST_NAMED).join(", ") + more;
}
