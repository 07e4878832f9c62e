import { LimitError, NoResultError, ReadError } from "@/ingest/read-error";
import { commonFolders, isHidden, isWithin, partsOf, unopenedKind } from "@/lib/source/paths";
import type { Cell } from "../block";
import { Budget } from "./budget";
import { containerOf, textIn } from "./file-kind";
import { gunzip } from "./gzip";
import { type ArchiveEntry, zipEntries } from "./zip";

/** What a file holds once its containers are opened. In a grid, the row at index 0 is line 1. */
export type Part = { member: string | null } & (
  | { kind: "text"; text: string }
  | { kind: "sheet" | "parquet"; grid: Cell[][] }
);

/** A file that is no archive: one of an archive's, or the one that was sent. */
export interface Member {
  /** From the archive's root. Empty for a file that is in none. */
  path: string;
  /** A text, a table, or the sheets of a workbook; or why there is none. */
  content: Part[] | ReadError;
}

export interface Unpacked {
  /** The innermost folders that hold all of an archive's files. They are its root, and no part of its paths. */
  root: string[];
  members: Member[];
}

const MAX_CONTAINERS = 3;
const MAX_ROOT_FOLDERS = 2;

function alone(content: Part[]): Unpacked {
  return { root: [], members: [{ path: "", content }] };
}

async function openZip(entries: ArchiveEntry[], budget: Budget, depth: number): Promise<Unpacked> {
  if (entries.some(({ path }) => path === "xl/workbook.xml")) {
    const { readWorkbook } = await import("../grids/workbook");
    const sheets = (await readWorkbook(entries, budget)).filter(({ grid }) => grid.length > 0);
    if (sheets.length === 0) throw new NoResultError("empty file", "The file is empty");
    return alone(sheets.map(({ name, grid }) => ({ kind: "sheet", member: name, grid })));
  }
  if (entries.some(({ path }) => path === "mimetype" || path === "[Content_Types].xml"))
    throw new NoResultError(
      "document",
      "The file is an office document, but not .xlsx. Save its table as .xlsx or CSV",
    );
  return openFolder(entries, budget, depth);
}

async function membersOf({ read, path }: ArchiveEntry, budget: Budget, depth: number): Promise<Member[]> {
  const kind = unopenedKind(path);
  if (kind) return [{ path, content: new NoResultError(kind, "The file is no result") }];
  try {
    const { members } = await open(read(), budget, depth + 1);
    return members.map((member) => ({ ...member, path: member.path ? `${path}/${member.path}` : path }));
  } catch (error) {
    // The limits are the whole archive's, but damage costs only its member.
    if (!(error instanceof ReadError) || error instanceof LimitError) throw error;
    return [{ path, content: error }];
  }
}

/** An archive's files by their paths from its root, and the folders above that. */
function filesIn(entries: ArchiveEntry[]): { above: string[]; files: ArchiveEntry[] } {
  const all = entries.map((entry) => ({ entry, parts: partsOf(entry.path).filter((part) => part !== "..") }));
  const shown = all.filter(({ parts }) => !isHidden(parts.join("/")));
  const above = commonFolders(shown.map(({ parts }) => parts));
  return { above, files: shown.map(({ entry, parts }) => ({ ...entry, path: parts.slice(above.length).join("/") })) };
}

async function openFolder(entries: ArchiveEntry[], budget: Budget, depth: number): Promise<Unpacked> {
  const { above, files } = filesIn(entries);
  if (files.length === 0) throw new NoResultError("empty file", "The file is empty");
  budget.spendMembers(files.length);
  const members: Member[][] = [];
  for (const file of files) members.push(await membersOf(file, budget, depth));
  return { root: above.slice(-MAX_ROOT_FOLDERS), members: members.flat() };
}

async function open(bytes: Uint8Array, budget: Budget, depth: number): Promise<Unpacked> {
  if (depth > MAX_CONTAINERS)
    throw new LimitError(`The file has more than ${MAX_CONTAINERS} archives inside one another`);
  switch (containerOf(bytes)) {
    case "gzip":
      return open(gunzip(bytes, budget), budget, depth + 1);
    case "zip":
      return openZip(zipEntries(bytes, budget), budget, depth);
    case "tar":
      return openFolder(await (await import("./tar")).tarEntries(bytes), budget, depth);
    case "parquet":
      return alone([
        { kind: "parquet", member: null, grid: (await import("../grids/parquet")).readParquet(bytes, budget) },
      ]);
    default:
      return alone([{ kind: "text", member: null, text: textIn(bytes) }]);
  }
}

/** Opens gzip, zip, tar, xlsx and Parquet, and decodes text. Where a file has several parts, each is named for its places. */
export async function unpack(bytes: Uint8Array): Promise<Unpacked> {
  const unpacked = await open(bytes, new Budget(), 0);
  const parts = unpacked.members.flatMap(({ path, content }) =>
    Array.isArray(content) ? content.map((part) => ({ path, part })) : [],
  );
  for (const { path, part } of parts)
    part.member = parts.length === 1 ? null : [path, part.member].filter(Boolean).join(" > ");
  return unpacked;
}

/** The bytes of the member that `nameOf` gives this path, also in an archive inside another. Null if there is none. */
export async function memberBytes(
  bytes: Uint8Array,
  path: string,
  nameOf: (path: string) => string,
  budget = new Budget(),
): Promise<Uint8Array | null> {
  const kind = containerOf(bytes);
  if (kind === "gzip") return memberBytes(gunzip(bytes, budget), path, nameOf, budget);
  if (kind !== "zip" && kind !== "tar") return null;
  const entries = kind === "zip" ? zipEntries(bytes, budget) : await (await import("./tar")).tarEntries(bytes);
  const file = filesIn(entries).files.find((entry) => isWithin(path, nameOf(entry.path)));
  if (!file) return null;
  const inner = path.slice(nameOf(file.path).length + 1);
  return inner ? memberBytes(file.read(), inner, nameOf, budget) : file.read();
}

export function partsIn({ members }: Unpacked): Part[] {
  return members.flatMap(({ content }) => (Array.isArray(content) ? content : []));
}
